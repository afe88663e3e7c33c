"""Stand-ins for the C++ headers of Visual Studio and Dev-C++, which other compilers lack."""

# Read before the program's first line. Visual Studio's <iostream> brings in <limits> too.
PRELUDE = """#include <limits>
#ifndef _WIN32
#include <stdio.h>
#define printf_s printf
#define __int64 long long
template <int size> int strcpy_s(char (&to)[size], const char* from) {
    return snprintf(to, size, "%s", from) >= size;
}
namespace tictactoe_scanf {
inline void keep(void**& places, void* place) { *places++ = place; }
inline void keep(void**&, unsigned long long) {}  // the size that follows each %c and %s
}
template <class... Inputs> int scanf_s(const char* format, Inputs... inputs) {
    void* p[sizeof...(inputs) + 18] = {};
    void** next = p;
    int in_order[] = {0, (tictactoe_scanf::keep(next, inputs), 0)...};
    return scanf(format, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11],
                 p[12], p[13], p[14], p[15], p[16], p[17]);
}
#endif
"""
# A key is the next character that was typed. Windows gives Enter as a carriage return.
CONIO = """#pragma once
#include <stdio.h>
inline int getch() { int key = getchar(); return key == '\\n' || key == EOF ? '\\r' : key; }
inline int getche() { int key = getch(); putchar(key == '\\r' ? '\\n' : key); return key; }
inline int kbhit() { return 1; }
#define _getch getch
#define _getche getche
#define _kbhit kbhit
"""
# Only what dresses the console, or waits. None of it does anything here.
WINDOWS = """#pragma once
#include <stdlib.h>
typedef void* HANDLE;
typedef unsigned short WORD;
typedef unsigned long DWORD;
enum { CP_UTF8 = 65001, STD_OUTPUT_HANDLE = -11, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
inline HANDLE GetStdHandle(int) { return 0; }
inline int SetConsoleTextAttribute(HANDLE, int) { return 1; }
inline int SetConsoleOutputCP(int) { return 1; }
inline int SetConsoleCP(int) { return 1; }
inline int SetConsoleTitle(const void*) { return 1; }
struct CONSOLE_SCREEN_BUFFER_INFO { WORD wAttributes; };
inline int GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO*) { return 1; }
inline int GetConsoleMode(HANDLE, DWORD*) { return 1; }
inline int SetConsoleMode(HANDLE, DWORD) { return 1; }
inline int Beep(DWORD, DWORD) { return 1; }
inline void Sleep(DWORD) {}
#define SetConsoleTitleA SetConsoleTitle
#define TEXT(text) text
"""
# Each is used only where the compiler finds no other of that name.
HEADERS = {
    "conio.h": CONIO,
    **dict.fromkeys(("windows.h", "Windows.h"), WINDOWS),
    "tchar.h": "#define _tmain main\ntypedef char _TCHAR;\n",
    **dict.fromkeys(("stdafx.h", "StdAfx.h", "pch.h"), "#include <stdio.h>\n#include <tchar.h>\n"),
    **dict.fromkeys(("targetver.h", "SDKDDKVer.h", "sdkddkver.h"), ""),
}
# Built in place of the file that has `void main`, which only Visual Studio allows.
AROUND_A_VOID_MAIN = """#define main void_main
#include "{file}"
#undef main
int main(int count, char** words) {{ ((void (*)(int, char**)) void_main)(count, words); }}
"""
