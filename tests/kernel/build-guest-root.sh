#!/usr/bin/env bash
# Unpacks a minimal Debian with systemd into $1, unless one is there already. It only ever boots inside QEMU.
set -euo pipefail
[ -f "$1/.complete" ] && exit 0
rm -rf --one-file-system "$1"
debootstrap --variant=minbase \
  --include=systemd,systemd-sysv,libpam-systemd,udev,dbus,polkitd,python3,python3-venv,kmod,avahi-daemon,avahi-utils \
  bookworm "$1"
touch "$1/.complete"
