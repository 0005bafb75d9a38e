/* rlprob.exe (with WINDOWED) and bin\rlprob.exe. Python runs inside the launcher's own process,
   so that Task Manager, the taskbar and the list of start-up apps show rlprob's name and icon. */
#define Py_NO_ENABLE_SHARED
#include <Python.h>
#include <signal.h>

#include "quit_event.h"

#ifdef WINDOWED
#define MODULE L"rlprob_windowed"
#define DEPTH 1
#else
#define MODULE L"rlprob"
#define DEPTH 2
#endif

#define LONGEST_PATH 32768
#define PYTHON(name) ((__typeof__(&name))(void *)GetProcAddress(python, #name))

static HMODULE python;
static wchar_t folder[LONGEST_PATH];

static int fail(void)
{
    const wchar_t *text =
        L"rlprob cannot load its own files.\n\n"
        L"If it is still inside the zip, extract the whole zip first. Otherwise install it again: "
        L"your history is kept. It needs 64-bit Windows 10 or later.";
#ifdef WINDOWED
    MessageBoxW(NULL, text, L"rlprob", MB_ICONERROR | MB_SETFOREGROUND);
#else
    fwprintf(stderr, L"%ls\n", text);
#endif
    return 1;
}

/* Good until the next call. */
static const wchar_t *inside(const wchar_t *name)
{
    static wchar_t path[LONGEST_PATH + MAX_PATH];
    _snwprintf(path, ARRAYSIZE(path), L"%ls\\%ls", folder, name);
    return path;
}

static void use_data_folder_if_there(void)
{
    DWORD kind = GetFileAttributesW(inside(L"data"));
    BOOL there = kind != INVALID_FILE_ATTRIBUTES && kind & FILE_ATTRIBUTE_DIRECTORY;
    if (there && GetEnvironmentVariableW(L"RLPROB_HOME", NULL, 0) <= 1)
        SetEnvironmentVariableW(L"RLPROB_HOME", inside(L"data"));
}

static DWORD WINAPI quit_when_asked(void *event)
{
    if (WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0)
        PYTHON(PyErr_SetInterruptEx)(SIGTERM);
    return 0;
}

int wmain(int argc, wchar_t **argv)
{
    GetModuleFileNameW(NULL, folder, LONGEST_PATH);
    for (int level = 0; level < DEPTH; level++) {
        wchar_t *last = wcsrchr(folder, L'\\');
        if (!last)
            return fail();
        *last = 0;
    }
    use_data_folder_if_there();
    /* Another program's Qt settings would make ours look for plug-ins that are not there. */
    SetEnvironmentVariableW(L"QT_PLUGIN_PATH", NULL);
    SetEnvironmentVariableW(L"QT_QPA_PLATFORM_PLUGIN_PATH", NULL);
    SetEnvironmentVariableW(L"QT_QPA_PLATFORM", NULL);

    AddDllDirectory(inside(L"runtime"));
    python = LoadLibraryExW(inside(L"runtime\\" PYTHON_DLL), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python)
        return fail();

    PyConfig config;
    PYTHON(PyConfig_InitPythonConfig)(&config);
    config.parse_argv = 0;
    config.isolated = 1;
    PYTHON(PyConfig_SetArgv)(&config, argc, argv);
    PYTHON(PyConfig_SetString)(&config, &config.run_module, MODULE);
    /* sys.executable, with which the trainer, the browser and the replay parser are started. */
    PYTHON(PyConfig_SetString)(&config, &config.executable, inside(L"runtime\\python.exe"));
    if (PYTHON(PyStatus_Exception)(PYTHON(Py_InitializeFromConfig)(&config)))
        return fail();

    CreateThread(NULL, 0, quit_when_asked, quit_event(GetCurrentProcessId()), 0, NULL);
    return PYTHON(Py_RunMain)();
}
