# Each target installs the Debian packages it needs, as root or through sudo. docs/development.md has the details.

SHELL := /bin/bash
export PATH := $(PATH):/usr/local/go/bin

COMMIT := $(shell git describe --always --abbrev=12 --dirty --exclude '*' 2>/dev/null)

.PHONY: build demo test webkit race soak cluster damage
.PHONY: lint lint-go lint-width lint-shell lint-python lint-web lint-workflow
.PHONY: deb dist install clean

build:
	@scripts/setup.sh build
	go build -ldflags "-X main.commit=$(COMMIT) -X '$$(go list ./lexicon).checkout=$(CURDIR)'" \
		-o bin/scrabbletrond ./cmd/scrabbletrond

demo: build
	bin/scrabbletrond demo

.PHONY: table play screens
table: build
	bin/scrabbletrond serve --invite --camera none --hardware none --display none --log-level warn $(ARGS)

play: build
	@scripts/setup.sh play
	bin/scrabbletrond play $(ARGS)

screens:
	go run ./internal/ui/keypad/manual pictures docs/screens
	go run ./internal/host/drawings docs/images
	go run ./cmd/scrabbletrond demo --turns 2 --animation docs/images/demo.gif >/dev/null

# Many tests wait on a daemon or a broker, so more packages run at once than there are cores.
test:
	@scripts/setup.sh build test
	scripts/test.sh -p $$(($$(nproc) + 1)) -timeout 30m ./...

webkit:
	@scripts/setup.sh build test webkit
	xvfb-run -a go test -timeout 15m -run WebKit ./internal/ui/web -webkit

race:
	@scripts/setup.sh build test
	scripts/race.sh

soak:
	@scripts/setup.sh build test
	go test -timeout 30m -run '^$$' -bench Soak -benchtime 200x ./internal/testkit/trials
	go test -timeout 30m -run '^$$' -bench Start -benchtime 10x ./internal/testkit/trials

cluster:
	@scripts/setup.sh build test cluster
	go test -timeout 10m -run '^$$' -bench Cluster -benchtime 1x ./internal/remote/hall

damage:
	@scripts/setup.sh build test
	set -o pipefail; go test -timeout 60m -v -run 'RandomCutsAndFlips|Kill9' ./internal/storage/store -trials 1000 | \
		grep -vE '^ *(=== RUN|--- PASS).*/seed_'

lint: lint-go lint-width lint-shell lint-python lint-web lint-workflow

lint-go:
	@scripts/setup.sh build
	scripts/golangci-lint.sh run
	go vet ./...
	go mod tidy -diff

lint-width:
	@scripts/setup.sh lint
	scripts/line-width.sh

lint-shell:
	@scripts/setup.sh lint
	git grep -lIE '^(#!/bin/(ba)?sh|# shellcheck shell=)' -- ':!*.go' ':!*.md' | xargs shellcheck

# Debian's own Python, whichever is first on PATH, is the one that has these modules.
lint-python:
	@scripts/setup.sh lint
	git ls-files '*.py' | xargs -r /usr/bin/python3 -m flake8 --max-line-length 120
	git ls-files '*.py' ':!*test_*.py' | xargs -r /usr/bin/python3 -m mypy --cache-dir .cache/mypy \
		--disallow-untyped-defs --disallow-incomplete-defs --ignore-missing-imports --follow-imports silent

lint-web: node_modules/.package-lock.json
	@scripts/setup.sh build
	scripts/web-types.sh --check
	npx eslint .
	npx tsc
	scripts/vendor-web.sh --check

lint-workflow:
	@scripts/setup.sh lint
	. scripts/lib.sh && "$$(go_tool github.com/rhysd/actionlint/cmd/actionlint v1.7.7)"

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || scripts/setup.sh node
	npm ci

deb:
	scripts/cross-compile.sh

dist:
	scripts/dist.sh

install:
	@. scripts/lib.sh && deb=$$(scripts/cross-compile.sh host) && as_root apt-get install -y --reinstall "./$$deb"

# Not needed to build: the results are committed. Training is quicker if malloc keeps what is freed.
TRAIN := MALLOC_TRIM_THRESHOLD_=2000000000 MALLOC_MMAP_THRESHOLD_=1000000000 /usr/bin/python3 -B
.PHONY: weights board-weights
weights:
	@scripts/setup.sh weights
	$(TRAIN) training/train_tiles.py vision/tiles.onnx

board-weights:
	@scripts/setup.sh weights
	$(TRAIN) training/train_squares.py vision/squares.onnx

# Not needed to build either.
.PHONY: words
words:
	@scripts/setup.sh node words
	go generate ./lexicon

clean:
	rm -rf bin dist .cache
