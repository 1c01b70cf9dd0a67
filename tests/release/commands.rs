//! The commands and their arguments, read from clap's model of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

use clap::{Arg, ArgAction, Command, CommandFactory};
use serde::{Deserialize, Serialize};
use turnstone_server::commands::Cli;

/// By the words that start each, such as `turnstone serve`.
pub type Commands = BTreeMap<String, Arguments>;
/// By `--flag`, or by `argument 1` for the first without a flag.
type Arguments = BTreeMap<String, Argument>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Argument {
    short: Option<char>,
    /// What the help calls its values, such as `SECONDS`. A switch has none.
    value_names: Vec<String>,
    possible_values: BTreeSet<String>,
    defaults: Vec<String>,
    delimiter: Option<char>,
    env: Option<String>,
    repeats: bool,
    required: bool,
    conflicts: BTreeSet<String>,
}

pub fn current() -> Commands {
    describe(Cli::command())
}

fn describe(mut root: Command) -> Commands {
    root.build();
    let mut commands = Commands::new();
    let mut waiting = vec![(root.get_name().to_owned(), &root)];
    while let Some((words, command)) = waiting.pop() {
        // A hidden command is the server's own business, and `help` repeats all the others.
        let offered = command.get_subcommands().filter(|sub| !sub.is_hide_set());
        let offered = offered.filter(|sub| sub.get_name() != "help");
        waiting.extend(offered.map(|sub| (format!("{words} {}", sub.get_name()), sub)));
        let arguments = command.get_arguments().map(|arg| (name(arg), Argument::of(command, arg)));
        commands.insert(words, arguments.collect());
    }
    commands
}

fn name(arg: &Arg) -> String {
    match (arg.get_long(), arg.get_short()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(short)) => format!("-{short}"),
        (None, None) => format!("argument {}", arg.get_index().unwrap()),
    }
}

impl Argument {
    fn of(command: &Command, arg: &Arg) -> Self {
        let text = |text: &OsStr| text.to_str().unwrap().to_owned();
        let value_names = arg.get_value_names().filter(|_| arg.get_action().takes_values());
        let possible_values = arg.get_possible_values();
        Self {
            short: arg.get_short(),
            value_names: value_names.unwrap_or_default().iter().map(ToString::to_string).collect(),
            possible_values: possible_values.iter().map(|word| word.get_name().into()).collect(),
            defaults: arg.get_default_values().iter().map(|value| text(value)).collect(),
            delimiter: arg.get_value_delimiter(),
            env: arg.get_env().map(text),
            repeats: matches!(arg.get_action(), ArgAction::Append | ArgAction::Count),
            required: arg.is_required_set(),
            conflicts: command.get_arg_conflicts_with(arg).into_iter().map(name).collect(),
        }
    }

    /// `released` holds the arguments that an old script can have used with this one.
    fn breaks(&self, new: &Self, released: &Arguments) -> Vec<&'static str> {
        let loses_values = !new.possible_values.is_empty()
            && (self.possible_values.is_empty()
                || !self.possible_values.is_subset(&new.possible_values));
        let mut new_conflicts = new.conflicts.difference(&self.conflicts);
        let checks = [
            (self.short.is_some() && self.short != new.short, "loses its short form"),
            (self.value_names != new.value_names, "takes another kind of value"),
            (loses_values, "allows fewer values"),
            (self.defaults != new.defaults, "has another default"),
            (self.delimiter != new.delimiter, "splits its value differently"),
            (self.env.is_some() && self.env != new.env, "loses its environment variable"),
            (self.repeats && !new.repeats, "cannot be repeated"),
            (!self.required && new.required, "becomes required"),
            (new_conflicts.any(|other| released.contains_key(other)), "has a new conflict"),
        ];
        checks.into_iter().filter_map(|(is_broken, how)| is_broken.then_some(how)).collect()
    }
}

pub fn breaks(old: &Commands, new: &Commands) -> Vec<String> {
    let mut breaks = Vec::new();
    for (command, old) in old {
        let Some(new) = new.get(command) else {
            breaks.push(format!("{command}: is gone"));
            continue;
        };
        for (name, argument) in old {
            let found = new.get(name).map_or(vec!["is gone"], |new| argument.breaks(new, old));
            breaks.extend(found.iter().map(|how| format!("{command} {name}: {how}")));
        }
        let demanded = new.iter().filter(|(name, new)| new.required && !old.contains_key(*name));
        breaks.extend(demanded.map(|(name, _)| format!("{command} {name}: is new and required")));
    }
    breaks
}

mod tests {
    use super::*;

    fn flag(name: &'static str) -> Arg {
        Arg::new(name).long(name).value_name("WORD")
    }

    fn format() -> Arg {
        flag("format")
            .short('f')
            .value_parser(["csv", "parquet"])
            .default_value("csv")
            .value_delimiter(',')
            .env("TOOL_FORMAT")
            .action(ArgAction::Append)
    }

    fn export() -> Command {
        Command::new("export").args([format(), flag("out"), Arg::new("file").value_name("FILE")])
    }

    /// What breaks when this takes the place of `export()`.
    fn breaks_of(changed: Command) -> Vec<String> {
        let tool = |command| describe(Command::new("tool").subcommand(command));
        breaks(&tool(export()), &tool(changed))
    }

    #[test]
    fn each_change_to_a_flag_is_caught() {
        let changes = [
            (format().long("kind"), "is gone"),
            (format().short(None), "loses its short form"),
            (format().value_name("N"), "takes another kind of value"),
            (format().value_parser(["csv", "json"]), "allows fewer values"),
            (format().default_value("parquet"), "has another default"),
            (format().value_delimiter(';'), "splits its value differently"),
            (format().env("FORMAT"), "loses its environment variable"),
            (format().action(ArgAction::Set), "cannot be repeated"),
            (format().conflicts_with("out"), "has a new conflict"),
        ];
        for (changed, how) in changes {
            let found = breaks_of(export().mut_arg("format", |_| changed));
            assert_eq!(found, [format!("tool export --format: {how}")]);
        }
    }

    #[test]
    fn each_change_to_a_command_is_caught() {
        assert_eq!(breaks_of(export().name("dump")), ["tool export: is gone"]);
        assert_eq!(
            breaks_of(export().mut_arg("file", |file| file.required(true))),
            ["tool export argument 1: becomes required"]
        );
        assert_eq!(
            breaks_of(export().mut_arg("out", |out| out.value_parser(["here"]))),
            ["tool export --out: allows fewer values"]
        );
        assert_eq!(
            breaks_of(export().arg(flag("since").required(true))),
            ["tool export --since: is new and required"]
        );
        let switch = Arg::new("out").long("out").action(ArgAction::SetTrue);
        let found = breaks_of(export().mut_arg("out", |_| switch));
        assert!(found.contains(&"tool export --out: takes another kind of value".to_owned()));
    }

    #[test]
    fn additions_and_rewording_pass() {
        let changed = export()
            .about("Write the tables")
            .subcommand(Command::new("all"))
            .arg(flag("since"))
            .mut_arg("format", |format| format.value_parser(["csv", "json", "parquet"]))
            .mut_arg("out", |out| out.short('o').env("TOOL_OUT").conflicts_with("since"));
        assert_eq!(breaks_of(changed), [""; 0]);
    }
}
