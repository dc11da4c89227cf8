#!/bin/bash
# Usage: scripts/run-arm64.sh bookworm|trixie PROGRAM [ARGUMENT]...
# Runs an arm64 program under qemu with that release's libraries.
set -euo pipefail

sysroot=$("$(dirname "$0")/sysroot.sh" "${1:-}")
shift
libs=$sysroot/usr/lib/aarch64-linux-gnu
# The sysroot is only unpacked, so the links that its packages would make to BLAS and LAPACK are absent.
# The Cortex-A72 is the Pi 4's core.
exec qemu-aarch64-static -cpu cortex-a72 -L "$sysroot" -E "LD_LIBRARY_PATH=$libs/blas:$libs/lapack" \
	-E "TESSDATA_PREFIX=$sysroot/usr/share/tesseract-ocr/5/tessdata" -E OMP_THREAD_LIMIT=1 "$@"
