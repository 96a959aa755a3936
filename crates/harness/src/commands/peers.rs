//! `mechanica peers`, which needs the cargo feature of that name.

use std::io::Write;
use std::path::PathBuf;

use super::{Error, Outcome, note};
use crate::report::{chart_svg, table_markdown};
use crate::timing::peers;

/// Chart error against time per frame, for Rapier and our three solvers
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the charts, and for README.md with every point
    #[arg(long, value_name = "DIR", default_value = "docs/peers")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let unwritable = |error| Error::Usage(format!("cannot write in {}: {error}", arguments.out.display()));
    std::fs::create_dir_all(&arguments.out).map_err(unwritable)?;
    let found = peers::compare(|scene, contender| note(format_args!("{scene}; {contender}")));
    let found = found.map_err(|error| Error::Usage(error.to_string()))?;
    let run = crate::results::Provenance::gather(0.0);
    let summary = table_markdown(&found.summary);
    let mut page = format!(
        "# Beside Rapier\n\n`cargo run --release --features peers -- peers` writes this page. The method is in \
         [performance](../performance.md#beside-rapier).\n{}; {}; {}.\n\n{summary}",
        run.machine, run.compiler, run.profile
    );
    for (name, chart, points) in &found.scenes {
        std::fs::write(arguments.out.join(format!("{name}.svg")), chart_svg(chart)).map_err(unwritable)?;
        let (title, points) = (&chart.title, table_markdown(points));
        page +=
            &format!("\n![{title}]({name}.svg)\n\n<details><summary>Every point</summary>\n\n{points}\n</details>\n");
    }
    std::fs::write(arguments.out.join("README.md"), page).map_err(unwritable)?;
    write!(anstream::stdout(), "{summary}")?;
    Ok(Outcome::Holds)
}
