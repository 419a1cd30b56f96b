.PHONY: test lint format schema bench

# Every suite that this machine can run, or one: `make test SUITE=postgres`. scripts/test lists them.
test: node_modules/.dev-installed
	scripts/test $(SUITE)

lint: node_modules/.dev-installed
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	npm run lint
	npm run typecheck
	scripts/lint-shell

format: node_modules/.dev-installed
	cargo fmt --all
	npm run format

schema:
	cargo build --locked
	target/debug/canteen schema > schema/schema.graphql

bench:
	cargo build --locked --release --bins --examples
	bench/run

node_modules/.dev-installed: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
