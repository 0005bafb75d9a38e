"""Checks that every DLL a program asks for is shipped or is part of Windows 10.

The trial cannot: Wine has its own copies of DLLs that a new PC lacks, such as the C++ runtime.
"""

import re
from pathlib import Path

from installer.tools import Failure, files_in, run

OBJDUMP = "x86_64-w64-mingw32-objdump"

_IN_WINDOWS = re.compile(
    r"""(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|comctl32|comdlg32|crypt32|d3d9|d3d11
    |d3d12|dbghelp|dnsapi|dwmapi|dwrite|dxgi|gdi32|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ntdll
    |ole32|oleaut32|pdh|powrprof|psapi|rpcrt4|secur32|setupapi|shell32|shlwapi|user32|userenv
    |uiautomationcore|uxtheme|version|winhttp|winmm|ws2_32|wtsapi32)\.dll""",
    re.VERBOSE,
)


def check_libraries(folder: Path) -> None:
    programs = [path for path in files_in(folder) if path.suffix in (".dll", ".exe", ".pyd")]
    shipped = {path.name.lower() for path in programs}
    missing = [
        f"  {path.relative_to(folder)} needs {name}"
        for path in programs
        for name in re.findall(r"DLL Name: (\S+)", run(OBJDUMP, "--private-headers", path))
        if name.lower() not in shipped and not _IN_WINDOWS.fullmatch(name.lower())
    ]
    if missing:
        raise Failure("\n".join(["These DLLs are neither shipped nor known to Windows:", *missing]))
