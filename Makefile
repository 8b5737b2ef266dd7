PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
TYPES := .cache/page-types
MODEL := .cache/voice/voice-model/model.bin
STOCK_MODEL := .cache/voice/plain-model/model.bin
RIG_PACKAGES := qemu-system-x86 busybox-static cpio gcc libc6-dev flex bison bc libelf-dev xz-utils linux-source-6.12
IMAGE_PACKAGES := e2fsprogs mtools xz-utils qemu-user-static mount

.PHONY: run test lint lint-pages bench bench-gpio bench-usb bench-voice voice-adapter kernel-test boot-test wifi-test release image image-test check-wheels words screenshots rig

run: .venv/.run
	$(BIN)/panicbox serve --sim $(ARGS)

test: .venv/.dev $(MODEL)
	scripts/need.sh chromium e2fsprogs espeak-ng libportaudio2 mtools systemd webkit2gtk-driver xvfb
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.dev lint-pages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-pages: .venv/.dev node_modules/.installed
	mkdir -p $(TYPES)
	$(BIN)/python -m scripts.page_types >$(TYPES)/schema.json
	$(NODE_BIN)/json2ts --unreachableDefinitions --no-additionalProperties --maxItems=-1 \
	  --bannerComment='export as namespace Views;' $(TYPES)/schema.json $(TYPES)/views.d.ts
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc

bench: .venv/.dev
	scripts/need.sh chromium
	$(BIN)/python -m bench $(ARGS)

bench-gpio: rig .venv/.bench
	$(BIN)/python -m bench.gpio $(ARGS)

bench-usb: rig
	$(BIN)/python -m bench.usb $(ARGS)

bench-voice: .venv/.bench $(MODEL) $(STOCK_MODEL)
	$(BIN)/python -m bench.voice $(ARGS)

voice-adapter: .venv/.bench $(STOCK_MODEL)
	scripts/need.sh flite
	$(BIN)/pip install --quiet --editable '.[training]'
	$(BIN)/python -m scripts.training.adapt

kernel-test: rig
	$(BIN)/python -m tests.kernel.run $(ARGS)

boot-test wifi-test: rig
	scripts/need.sh debootstrap e2fsprogs
	tests/kernel/build-guest-root.sh .cache/guest-root
	$(BIN)/python -m tests.kernel.$(@:-test=)

release: .venv/.dev
	$(BIN)/python -m scripts.release $(ARGS)

image: .venv/.dev
	scripts/need.sh $(IMAGE_PACKAGES)
	$(BIN)/python -m scripts.image "$(BASE)" $(ARGS)

image-test: .venv/.dev
	scripts/need.sh $(IMAGE_PACKAGES) mmdebstrap debian-archive-keyring dosfstools fdisk qemu-system-arm
	$(BIN)/python -m tests.image.run $(ARGS)

check-wheels: .venv/.dev
	$(BIN)/python -m scripts.check_wheels

words: .venv/.run
	scripts/need.sh scowl wordnet-base
	$(BIN)/pip install --quiet --editable '.[words]'
	$(BIN)/python scripts/build_words.py
	$(BIN)/python scripts/build_names.py
	npm install --silent --no-save --ignore-scripts --prefix .cache/rude cuss@2.2.0 naughty-words@1.2.0 profanity-list@npm:@dsojevic/profanity-list@1.0.0
	$(BIN)/python scripts/build_rude.py .cache/rude/node_modules

screenshots: .venv/.dev
	scripts/need.sh chromium
	$(BIN)/python -m scripts.screenshots
	SCREENSHOTS=.cache/screenshots $(BIN)/pytest tests/browser

rig: .venv/.dev
	scripts/need.sh $(RIG_PACKAGES)
	tests/kernel/build-kernel.sh .cache/kernel

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "panicbox needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv || { scripts/need.sh python3-venv && $(PYTHON) -m venv .venv; }

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,voice]'
	touch $@ .venv/.run

.venv/.bench: .venv/.dev
	$(BIN)/pip install --quiet --editable '.[dev,voice,bench]'
	touch $@

node_modules/.installed: package.json package-lock.json
	command -v npm >/dev/null || scripts/need.sh nodejs npm
	npm ci --no-audit --no-fund
	touch $@

$(MODEL): appliance/voice/data/adapter.safetensors | .venv/.dev
	$(BIN)/panicbox fetch-model --again --data .cache/voice

$(STOCK_MODEL): | .venv/.dev
	$(BIN)/python -c 'import pathlib, appliance.voice.model as model; model.fetch_model(pathlib.Path("$(@D)"), adapter=None)'
