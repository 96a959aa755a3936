# Runs every case under cases/ and keeps the report.
# Set the repository variable MECHANICA_GIT (Settings > Secrets and variables > Actions) to the Git URL of Mechanica.
name: Mechanica

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Mechanica
        env:
          MECHANICA_GIT: ${{ vars.MECHANICA_GIT }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "${MECHANICA_GIT:?set this repository variable}" mechanica
      - name: Validate
        run: mechanica validate cases --out reports/latest
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('reports/latest/report.md') != '' }}
        run: cat reports/latest/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mechanica-report
          path: reports/latest
