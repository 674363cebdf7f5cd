/* MinGW has no iconv. This gives FreeXL what it asks of one: whole strings, turned into UTF-8 by Windows. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The number of a code page. */
typedef void* iconv_t;

enum { utf16_page = 1200, mac_roman_page = 10000, ascii_page = 20127 };

static iconv_t iconv_open(const char* to, const char* from) {
    (void)to;
    if (strncmp(from, "CP", 2) == 0) return (iconv_t)(intptr_t)atoi(from + 2);
    if (strcmp(from, "UTF-16LE") == 0) return (iconv_t)utf16_page;
    return (iconv_t)(intptr_t)(strcmp(from, "MacRoman") == 0 ? mac_roman_page : ascii_page);
}

static int iconv_close(iconv_t page) {
    (void)page;
    return 0;
}

static size_t iconv(iconv_t page, char** in, size_t* in_left, char** out, size_t* out_left) {
    if (*in_left == 0) return 0;
    wchar_t* wide = malloc(*in_left * sizeof(wchar_t));
    if (!wide) return (size_t)-1;
    int length = (int)(*in_left / sizeof(wchar_t));
    if (page == (iconv_t)utf16_page)
        memcpy(wide, *in, *in_left);
    else
        length = MultiByteToWideChar((UINT)(intptr_t)page, 0, *in, (int)*in_left, wide, (int)*in_left);
    const int written = WideCharToMultiByte(CP_UTF8, 0, wide, length, *out, (int)*out_left, NULL, NULL);
    free(wide);
    *in += *in_left;
    *in_left = 0;
    *out += written;
    *out_left -= written;
    return written > 0 ? 0 : (size_t)-1;
}
