name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    name: Tests on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Ubuntu's Chromium is a snap. Without an init, ended children would stay as zombies.
    container:
      image: debian:12
      options: --init --shm-size=1g
    env:
      LANG: C.UTF-8
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  windows:
    name: Tests on Windows
    runs-on: windows-2025
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py test
        env:
          QT_QPA_FONTDIR: C:\Windows\Fonts # offscreen, Qt finds no fonts by itself

  build:
    name: Build the installer
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          version=$(python -c "from installer.tools import VERSION; print(VERSION)")
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but rlprob/__init__.py says $version."
            exit 1
          fi
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis gcc-mingw-w64-x86-64-win32
      - run: python -m installer.build
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
          compression-level: 0
          if-no-files-found: error

  install:
    name: Install and start on Windows
    needs: build
    runs-on: windows-2025
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: Install
        run: |
          $setup = Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer ended with $($setup.ExitCode)." }
          "PROGRAM=$env:LOCALAPPDATA\Programs\rlprob" >> $env:GITHUB_ENV
      - name: Run a command
        run: '& "$env:PROGRAM\bin\rlprob.exe" odds --mode 2v2 --score 1-0 --clock 90'
      - name: Use each library
        run: '& "$env:PROGRAM\runtime\python.exe" installer\trial\exercise.py'
      - name: Start the app and wait for its windows
        run: |
          $app = Start-Process "$env:PROGRAM\rlprob.exe" -PassThru
          $giveUp = (Get-Date).AddMinutes(2)
          do {
            if ((Get-Date) -gt $giveUp) { throw "The only windows are: $titles" }
            Start-Sleep 2
            $windows = '["windows"]' | & "$env:PROGRAM\runtime\python.exe" installer\trial\probe.py
            $titles = ($windows | ConvertFrom-Json).title
          } until ($titles -contains "rlprob overlay" -and $titles -contains "Welcome to rlprob")
          if ($app.HasExited) { throw "rlprob has stopped." }
          $log = "$env:LOCALAPPDATA\rlprob\logs\rlprob.log"
          if ((Test-Path $log) -and (Select-String Traceback $log -Quiet)) { throw (Get-Content $log -Raw) }
      - name: Uninstall
        run: |
          Start-Process "$env:PROGRAM\uninstall.exe" /S -Wait
          if (Test-Path $env:PROGRAM) { throw "Files are left in $env:PROGRAM." }

  release:
    name: Attach to the release
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [linux, windows, install]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          version=${GITHUB_REF_NAME#v}
          awk -v version="$version" '/^## / { ours = ($2 == version); next } ours' CHANGELOG.md > notes.md
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "rlprob $version" --notes-file notes.md
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
