#!/bin/bash
# Usage: scripts/run-arm64.sh bookworm|trixie PROGRAM [ARGUMENT]...
# Runs an arm64 program under qemu with that release's libraries. Its clock runs fifty times slower, as
# it does itself, or the daemon would give up on every photo for taking too long.
set -euo pipefail

sysroot=$("$(dirname "$0")/sysroot.sh" "${1:-}")
shift
libs=$sysroot/usr/lib/aarch64-linux-gnu
faketime=$(dpkg-query -L libfaketime | grep '/libfaketimeMT\.so\.1$')
# The sysroot is only unpacked, so the links that its packages would make to BLAS and LAPACK are absent.
# The Cortex-A72 is the Pi 4's core.
LD_PRELOAD=$faketime FAKETIME='+0 x0.02' exec qemu-aarch64 -cpu cortex-a72 -L "$sysroot" -U LD_PRELOAD \
	-E "LD_LIBRARY_PATH=$libs/blas:$libs/lapack" -E "TESSDATA_PREFIX=$sysroot/usr/share/tesseract-ocr/5/tessdata" "$@"
