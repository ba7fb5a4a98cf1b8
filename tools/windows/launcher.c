// windwright.exe, and with WW_VIEWER_ONLY windwright-viewer.exe. Each loads the build of the
// program that suits the processor, and calls its main() with arguments in UTF-8.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum {
    MOST_PATH_LETTERS = 32768
};

typedef int main_function(int count, char **arguments);

static main_function *load_program(void) {
    static wchar_t path[MOST_PATH_LETTERS];
    GetModuleFileNameW(NULL, path, MOST_PATH_LETTERS);
    wchar_t *name = wcsrchr(path, L'\\') + 1;
    wcscpy_s(name, MOST_PATH_LETTERS - (name - path),
             __builtin_cpu_supports("avx2") ? L"lib\\windwright-avx2.dll"
                                            : L"lib\\windwright-sse2.dll");
    HMODULE program = LoadLibraryW(path);
    return program ? (main_function *)(void (*)(void))GetProcAddress(program, "main") : NULL;
}

// It lasts as long as the process.
static char *in_utf8(const wchar_t *text) {
    const int bytes = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *copy = HeapAlloc(GetProcessHeap(), HEAP_GENERATE_EXCEPTIONS, bytes);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, copy, bytes, NULL, NULL);
    return copy;
}

// Explorer gives the command a console of its own, and no argument or the path of a dropped file.
static bool was_clicked(int count, wchar_t **arguments) {
    DWORD process = 0;
    return GetConsoleProcessList(&process, 1) == 1 && (count == 1 || wcschr(arguments[1], L'\\'));
}

static int fail(bool in_window, const char *message) {
    if (in_window) {
        MessageBoxA(NULL, message, "windwright", MB_ICONERROR);
    } else {
        (void)fprintf(stderr, "windwright: %s\n", message);
    }
    return EXIT_FAILURE;
}

int wmain(int count, wchar_t **wide_arguments);

int wmain(int count, wchar_t **wide_arguments) {
    const bool views = WW_VIEWER_ONLY || was_clicked(count, wide_arguments);
    main_function *run = load_program();
    if (!run) {
        return fail(views, "The folder 'lib' is missing from beside this program. Extract all of "
                           "the zip, and start the program from the folder that this makes.");
    }
    char **arguments = HeapAlloc(GetProcessHeap(), HEAP_GENERATE_EXCEPTIONS | HEAP_ZERO_MEMORY,
                                 (count + 1) * sizeof *arguments);
    for (int i = 0; i < count; i++) {
        arguments[i] = in_utf8(wide_arguments[i]);
    }
    if (!views) {
        return run(count, arguments);
    }
    FreeConsole();
    char *view[] = {arguments[0], "view", arguments[1], NULL}; // the first of the dropped files
    return run(view[2] ? 3 : 2, view) == 0
               ? EXIT_SUCCESS
               : fail(true, "The viewer has failed. To see why, type 'windwright view' in a "
                            "Command Prompt in its folder.");
}
