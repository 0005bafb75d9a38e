/* An NSIS plug-in that finds and closes the programs that run from one copy of rlprob. */
#include "quit_event.h"

#include <tlhelp32.h>

#define GRACE_MS 15000
#define KILL_MS 5000
#define LONGEST_PATH 4096

/* Only our own three places: the player may keep other programs in the same folder. */
static BOOL is_ours(HANDLE process, const wchar_t *folder)
{
    wchar_t program[LONGEST_PATH], root[LONGEST_PATH];
    DWORD size = LONGEST_PATH, length = GetLongPathNameW(folder, root, LONGEST_PATH);
    if (!length || length >= LONGEST_PATH || !QueryFullProcessImageNameW(process, 0, program, &size))
        return FALSE;
    GetLongPathNameW(program, program, LONGEST_PATH);
    if (wcslen(program) <= length
        || CompareStringOrdinal(program, length, root, length, TRUE) != CSTR_EQUAL)
        return FALSE;
    const wchar_t *rest = program + length;
    return !_wcsicmp(rest, L"\\rlprob.exe") || !_wcsicmp(rest, L"\\bin\\rlprob.exe")
           || !_wcsnicmp(rest, L"\\runtime\\", 9);
}

static int each_running(const wchar_t *folder, void (*act)(HANDLE))
{
    const DWORD rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_TERMINATE | SYNCHRONIZE;
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W entry = {.dwSize = sizeof entry};
    int count = 0;
    for (BOOL more = Process32FirstW(all, &entry); more; more = Process32NextW(all, &entry)) {
        HANDLE process = OpenProcess(rights, FALSE, entry.th32ProcessID);
        if (!process)
            continue;
        if (is_ours(process, folder) && WaitForSingleObject(process, 0) == WAIT_TIMEOUT) {
            count++;
            if (act)
                act(process);
        }
        CloseHandle(process);
    }
    CloseHandle(all);
    return count;
}

static void ask_to_quit(HANDLE process)
{
    HANDLE event = quit_event(GetProcessId(process));
    SetEvent(event);
    CloseHandle(event);
}

static void force_to_quit(HANDLE process)
{
    TerminateProcess(process, 1);
    WaitForSingleObject(process, KILL_MS);
}

/* NSIS passes its variables as one array of strings, `size` characters apart. */
#define FOLDER (variables + 2 * size)

/* Sets $0. */
__declspec(dllexport) void Count(HWND parent, int size, wchar_t *variables)
{
    _itow(each_running(FOLDER, NULL), variables, 10);
}

__declspec(dllexport) void Close(HWND parent, int size, wchar_t *variables)
{
    ULONGLONG give_up = GetTickCount64() + GRACE_MS;
    while (each_running(FOLDER, ask_to_quit) && GetTickCount64() < give_up)
        Sleep(100);
    each_running(FOLDER, force_to_quit);
}
