/* Each launcher listens for an event named after its process id, and then quits in good order. */
#include <stdio.h>
#include <windows.h>

static HANDLE quit_event(DWORD process)
{
    wchar_t name[64];
    _snwprintf(name, ARRAYSIZE(name), L"Local\\rlprob-quit-%lu", process);
    return CreateEventW(NULL, TRUE, FALSE, name);
}
