# Validates every change, compares a pull request with its base, and keeps the history of speed on main.
name: CI

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

# A pull request's new run replaces its last. Each push to main has a group of its own, as a group that is shared keeps
# only one run waiting and cancels the other.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  validate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # A pull request is checked out as a merge, whose first parent is the base.
          fetch-depth: 2
      - uses: ./.github/actions/rust
      - name: Fetch the history
        run: |
          mkdir -p target/history
          : > target/history/history.jsonl
          if [[ -n $(git ls-remote --heads origin timing-history) ]]; then
            git fetch --quiet --depth 1 origin timing-history
            git show FETCH_HEAD:history.jsonl > target/history/history.jsonl
          fi
      - name: Check, test and validate
        run: .ci/run
        env:
          MECHANICA_HISTORY: target/history/history.jsonl
      - name: Compare the gates with the base's release report
        if: ${{ !cancelled() && github.event_name == 'pull_request' && hashFiles('reports/latest/results.json') != '' }}
        run: |
          if git show HEAD^1:reports/release/results.json > "$RUNNER_TEMP/base.json"; then
            cargo run --release --locked --quiet -- compare "$RUNNER_TEMP/base.json" reports/latest
          else
            echo "::warning::The base has no release report to compare with."
          fi
      - name: Upload the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: reports/latest
      - name: Upload the history
        if: ${{ !cancelled() && github.event_name == 'push' }}
        uses: actions/upload-artifact@v7
        with:
          name: history
          path: target/history/history.jsonl

  same-bits:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platforms: native wasm32 }
          - { runner: ubuntu-24.04-arm, platforms: native }
          - { runner: macos-15, platforms: native }
          - { runner: windows-2025, platforms: native }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - name: Check the committed state hashes
        run: .ci/same-bits/run ${{ matrix.platforms }}

  install:
    if: ${{ github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Package, install and run in an empty folder
        run: .ci/install

  speed:
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      ACCEPTED: ${{ contains(github.event.pull_request.labels.*.name, 'accept-slowdown') }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: ./.github/actions/rust
      - name: Build the base, then the pull request
        run: |
          merge=$(git rev-parse HEAD)
          git checkout --quiet HEAD^1
          cargo build --release --locked
          cp target/release/mechanica "$RUNNER_TEMP/base"
          git checkout --quiet "$merge"
          cargo build --release --locked
      - name: Time them side by side
        run: |
          status=0
          target/release/mechanica bench --against "$RUNNER_TEMP/base" --summary "$GITHUB_STEP_SUMMARY" || status=$?
          if [[ $status == 3 && $ACCEPTED == true ]]; then
            echo "::warning::This is slower than its base, which the label accept-slowdown accepts."
            status=0
          fi
          exit "$status"

  # A branch keeps the history for good, where a cache or an artifact expires. Only this job may write.
  history:
    needs: validate
    if: ${{ !cancelled() && github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: history
          path: ${{ runner.temp }}
      - name: Add this run's lines to the branch timing-history
        run: .ci/add-history "$RUNNER_TEMP/history.jsonl"
