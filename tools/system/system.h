// What the command and the viewer need of the operating system. CMake picks posix.c or windows.c.
#ifndef WW_SYSTEM_SYSTEM_H
#define WW_SYSTEM_SYSTEM_H

// Call it before anything is printed or written.
void system_start(void);

// From now on Ctrl-C, a closed terminal or a request to end only calls the handler, with a signal's
// number. It may run on any thread, and may do no more than a signal handler may.
void system_catch_stops(void (*handler)(int number));

// Ends the program as that signal would have. Safe in the handler.
void system_die_by(int number);

// Makes the file if need be. Gives a descriptor, or -1 if another program has the lock. The lock
// ends when that is closed, or with the process, however that ends.
int system_lock_file(const char *path);

#endif
