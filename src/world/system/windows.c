#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <windows.h>

#include "world/system/system.h"

// Of a file or a folder. It keeps no other program out, and a failure sets GetLastError().
static HANDLE open_existing(const char *path, DWORD rights) {
    g_autofree wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    return CreateFileW(wide ? wide : L"", rights,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// As "\\?\C:\maps" or "\\?\UNC\server\maps", or NULL.
static char *final_name(const char *path) {
    const DWORD most_letters = 32768;
    HANDLE file = open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    g_autofree wchar_t *wide = g_new(wchar_t, most_letters);
    const DWORD length = GetFinalPathNameByHandleW(file, wide, most_letters, 0);
    CloseHandle(file);
    return length > 0 && length < most_letters ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL) : NULL;
}

char *ww_real_path(const char *path) {
    static const char server[] = "\\\\?\\UNC\\";
    g_autofree char *name = final_name(path);
    if (!name) {
        return g_strdup(path);
    }
    return g_str_has_prefix(name, server) ? g_strconcat("\\\\", name + strlen(server), NULL)
                                          : g_strdup(name + strlen("\\\\?\\"));
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool described = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return described;
}

bool ww_is_one_file(const char *path, const char *other_path) {
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    if (!describe(path, &one) || !describe(other_path, &other)) {
        return false;
    }
    if (one.nFileIndexHigh == 0 && one.nFileIndexLow == 0) { // some network drives number no files
        g_autofree char *real = ww_real_path(path);
        g_autofree char *other_real = ww_real_path(other_path);
        return g_ascii_strcasecmp(real, other_real) == 0;
    }
    return one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

// A folder's read-only mark means nothing: Documents and Pictures have it.
const char *ww_obstacle_to_writing(G_GNUC_UNUSED const char *folder, const char *path) {
    HANDLE file = open_existing(path, GENERIC_WRITE | DELETE);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
        return NULL;
    }
    switch (GetLastError()) {
    case ERROR_SHARING_VIOLATION:
        return "another program has it open";
    case ERROR_ACCESS_DENIED:
        return g_strerror(EACCES);
    case ERROR_INVALID_NAME:
        return "Windows allows none of < > : \" | ? * in a name";
    default:
        return NULL;
    }
}

int ww_create_file(char *path) {
    return g_mkstemp_full(path, O_RDWR | O_BINARY, S_IREAD | S_IWRITE);
}

// Virus scanners and indexers hold a file for a moment after it has been written.
bool ww_move_file(const char *from, const char *to) {
    const DWORD pause_ms = 50;
    for (int tries_left = 40; g_rename(from, to) != 0; tries_left--) {
        if (errno != EACCES || tries_left == 0) {
            return false;
        }
        Sleep(pause_ms);
    }
    return true;
}
