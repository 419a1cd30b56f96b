.PHONY: test lint format schema bench

INSTALLED = node_modules/.dev-installed clients/diner/node_modules/.dev-installed

# Every suite that this machine can run, or one: `make test SUITE=postgres`. scripts/test lists them.
test: $(INSTALLED)
	scripts/test $(SUITE)

lint: $(INSTALLED)
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	npm run lint
	npm run typecheck
	npm run typecheck --prefix clients/diner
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
clients/diner/node_modules/.dev-installed: clients/diner/package-lock.json
$(INSTALLED):
	cd $(@D:node_modules=.) && npm ci --no-audit --no-fund
	touch $@
