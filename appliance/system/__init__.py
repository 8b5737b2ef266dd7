"""Looks after the machine under the box: installing, Wi-Fi, systemd, GPIO, the admin PIN and the doctor."""
