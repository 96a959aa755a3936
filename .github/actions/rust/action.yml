name: Rust
description: Installs the compiler that the instruction baseline was saved with, so that it is always compared.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        version=$(jq --raw-output '.compiler | split(" ")[1]' .ci/instructions.json)
        rustup toolchain install "$version" --profile minimal --component clippy,rustfmt
        rustup default "$version"
    - uses: Swatinem/rust-cache@v2
