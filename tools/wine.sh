#!/usr/bin/env bash
# Run the tests with Windows's Python under Wine, by hand: bash tools/wine.sh [pytest arguments]
# It needs Debian, root and micromamba. Wine is not Windows, so this shows no more than it says.
set -euo pipefail
cd "$(dirname "$0")/.."
home=${TICTACTOE_WINE:-${TMPDIR:-/tmp}/tictactoe-wine}
python_folder=$home/python

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-gcc >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    wine wine64 gcc-mingw-w64-x86-64-win32 >/dev/null
fi
export WINEPREFIX=$home/prefix WINEDEBUG=-all
# numpy needs the environment's own C runtime, and a crash must not wait in a debugger.
export WINEDLLOVERRIDES='ucrtbase=n,b;winedbg.exe=d;mscoree=;mshtml='
export WINEPATH="Z:$python_folder;Z:$python_folder/Library/bin"

if [ ! -e "$home/ready" ]; then
  mkdir -p "$home"
  # Python 3.12 and later call a WMI function that Wine 8 lacks.
  micromamba create -q -y -p "$python_folder" --platform win-64 -c conda-forge python=3.11
  wine winecfg -v win10
  # Wheels built with Rust ask this library for random numbers, and Wine 8 lacks it.
  x86_64-w64-mingw32-gcc -shared -x c -o "$python_folder/bcryptprimitives.dll" - -ladvapi32 <<'C'
unsigned char __stdcall SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int __stdcall ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, (unsigned long)count);
}
C
  # Installed from this side, which knows the way to the package index.
  python3 -m venv "$home/uv"
  "$home/uv/bin/pip" install --quiet uv
  index=$("$home/uv/bin/pip" config get global.index-url 2>/dev/null || echo "${PIP_INDEX_URL:-}")
  "$home/uv/bin/uv" pip install --quiet --native-tls ${index:+--default-index "$index"} \
    --python-platform windows --python-version 3.11 --target "$python_folder/Lib/site-packages" \
    -c constraints.txt -r pyproject.toml --extra test
  touch "$home/ready"
fi
echo "Z:$PWD" >"$python_folder/Lib/site-packages/tictactoe.pth"

# Wine wants a pipe for its output, and not a file. No browser or compiler is set up inside it.
wine "$python_folder/python.exe" -m pytest -p no:cacheprovider --ignore tests/browser "$@" \
  </dev/null 2>&1 | cat
