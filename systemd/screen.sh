#!/bin/sh
# Shows the box's screen on HDMI. Chromium needs an output, so it waits for a television that is switched on later.
plugged_in() { grep -qsx connected /sys/class/drm/card*-*/status; }
until plugged_in; do sleep 2; done
until curl -fs -o /dev/null http://localhost:8080/healthz; do sleep 1; done

# Chromium can fall out of full screen when its output goes and comes back, so it is ended and systemd starts it afresh.
(while plugged_in; do sleep 2; done; kill $$) &

export WLR_LIBINPUT_NO_DEVICES=1
exec cage -s -- /bin/sh "$(dirname "$0")/screen-browser.sh"
