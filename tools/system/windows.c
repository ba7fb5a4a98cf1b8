#include <fcntl.h>
#include <glib.h>
#include <io.h>
#include <share.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <windows.h>

#include "system/system.h"

// A console's handler can reach nothing but globals.
static UINT shell_code_page;
static void (*stop_handler)(int number);

static void restore_console(void) {
    SetConsoleOutputCP(shell_code_page);
}

void system_start(void) {
    shell_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    // Else GLib asks the console, and without one can deadlock in its own warning.
    (void)g_setenv("LANG", "C.UTF-8", TRUE);
    (void)atexit(restore_console);
}

// Windows gives it a thread of its own. If the console is closing, the process ends when this
// returns, so it never does.
static BOOL WINAPI hear_console(G_GNUC_UNUSED DWORD event) {
    stop_handler(SIGINT);
    Sleep(INFINITE);
    return TRUE;
}

void system_catch_stops(void (*handler)(int number)) {
    stop_handler = handler;
    SetConsoleCtrlHandler(hear_console, TRUE);
}

void system_die_by(G_GNUC_UNUSED int number) {
    restore_console();
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

int system_lock_file(const char *path) {
    g_autofree wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    return _wsopen(wide, _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}
