.PHONY: test lint format schema bench

# The API tests, the unit tests, and the stock clients and a browser against the real binary.
test: node_modules/.dev-installed
	cargo test --locked
	npm test

lint: node_modules/.dev-installed
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	npm run lint
	npm run typecheck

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
