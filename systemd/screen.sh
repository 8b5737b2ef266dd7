#!/bin/sh
# Shows the box's screen on HDMI. Chromium needs an output, so it waits for a television that is switched on later.
plugged_in() { grep -qsx connected /sys/class/drm/card*-*/status; }
until plugged_in; do sleep 2; done
until curl -fs -o /dev/null http://localhost:8080/healthz; do sleep 1; done

# Chromium can fall out of full screen when its output goes and comes back, so it is ended and systemd starts it afresh.
(while plugged_in; do sleep 2; done; kill $$) &

# The profile is in memory: it spares the SD card, and a pulled plug leaves no "restore pages" bubble.
profile="$XDG_RUNTIME_DIR/chromium"
rm -rf "$profile"
export WLR_LIBINPUT_NO_DEVICES=1
exec cage -s -- "$(command -v chromium || command -v chromium-browser)" \
  --kiosk --ozone-platform=wayland --user-data-dir="$profile" --disk-cache-size=1 \
  --autoplay-policy=no-user-gesture-required --no-first-run --noerrdialogs --no-memcheck \
  --disable-background-networking --disable-component-update --disable-sync --disable-features=Translate \
  --password-store=basic 'http://localhost:8080/?kiosk'
