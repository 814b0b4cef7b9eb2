//! From declared data, whether a file or a program made it, to tools.

use std::sync::Arc;

use jiff::SignedDuration;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{ANSWERS, SignIn, source::refuse_keys};
use super::{Action, Allow, Check, Notify, RecordList, Source, Tool, Toolset, elicitation, parameters, secrets};
use crate::declaration::{self, File, Method, Names, Pointer, Report, Seconds, ToolType, shape};
use crate::request::{Env, Request};
use crate::template::Expression;

/// The longest tool name that the main model providers accept.
pub(crate) const MAX_NAME_BYTES: usize = 64;
const FINGERPRINT_BYTES: usize = 8;

/// The toolset that `data` declares. It is sound only if nothing was reported.
pub(super) fn toolset(mut data: Value, env: Env, report: &mut Report) -> Option<Toolset> {
    let root = Pointer::default();
    if data.is_null() {
        data = Value::Array(Vec::new());
    }
    if !shape::conform(&mut data, report) {
        return None;
    }
    let (file, at, raw) = match File::deserialize(&data).map_err(|error| report.fault(&root, error.to_string())).ok()? {
        File::List(tools) => {
            let mut file = declaration::Toolset::default();
            file.tools = Some(tools);
            (file, root, &data)
        }
        File::Mapping(file) => (file, root.join("tools"), &data["tools"]),
    };
    let declared = file.tools.unwrap_or_default();
    let (sources, sources_at) = (file.sources.unwrap_or_default(), Pointer::default().join("sources"));
    let is_about_people = file.groups.is_some() || file.notify.is_some();
    if declared.is_empty() && sources.is_empty() && !is_about_people && !report.is_dropped(&sources_at) {
        let help = "a toolset is a list of tools, or a mapping with `tools` or `sources`";
        report.fault(&at, "there are no tools").help(help);
    }
    let mut toolset = Toolset {
        name: trimmed(&file.name),
        description: trimmed(&file.description),
        instructions: trimmed(&file.instructions),
        ..Toolset::default()
    };
    if let Some(groups) = &file.groups {
        toolset.groups = super::access::compile_groups(groups, &Pointer::default().join("groups"), report);
    }
    for (index, notify) in file.notify.iter().flatten().enumerate() {
        toolset.notify.extend(Notify::compile(notify, env, &Pointer::default().join("notify").join(index), report));
    }
    for (index, declared) in declared.iter().enumerate() {
        let at = at.join(index);
        let mut tool = tool(declared, env, &at, report);
        tool.declare_threshold(declared.threshold.or(file.threshold));
        super::approval::check_groups_are_marked(&tool.approval, &toolset.groups, &at.join("approval"), report);
        tool.fingerprint = fingerprint(&raw[index]);
        if let Some(earlier) = toolset.tools.insert(tool.name.clone(), Arc::new(tool)) {
            report.fault(&at.join("name"), format!("there is already a tool called `{}`", earlier.name));
        }
    }
    for (index, source) in sources.iter().enumerate() {
        let (raw, at) = (&data["sources"][index], sources_at.join(index));
        toolset.sources.extend(Source::compile(source, raw, file.threshold, env, &at, report));
    }
    super::record_list::link(&mut toolset, &declared, &at, report);
    super::choices::check_declared(&toolset, &at, report);
    Some(toolset)
}

fn tool(declared: &declaration::Tool, env: Env, at: &Pointer, report: &mut Report) -> Tool {
    let name = declared.name.as_deref().unwrap_or("this tool");
    check_name(name, &at.join("name"), report);
    let parameters = declared.parameters.as_deref().unwrap_or_default();
    let mut schema = parameters::schema(parameters, &at.join("parameters"), report);
    if let Some(config) = &declared.elicitation_config {
        elicitation::extend_schema(&mut schema, config, &at.join("elicitation_config"), report);
    }

    let mut tool = Tool::from_schema(name, "", schema);
    let method = declared.request.as_ref().and_then(|request| request.method);
    tool.read_only = matches!(declared.r#type, Some(ToolType::Template | ToolType::ListRecords))
        || matches!(method, Some(Method::Get | Method::Head));
    let names = refine(&mut tool, declared, at, report);
    tool.action = action(declared, &names, env, at, report).unwrap_or(Action::Record);
    if let Action::Http(request) = &tool.action {
        request.destination().clone_into(&mut tool.destination);
    }
    if let Some(auth) = &declared.auth {
        let at_auth = at.join("auth");
        refuse_keys(&[("auth", declared.r#type != Some(ToolType::Http))], "`type: http`", at, report);
        refuse_keys(&[("scheme", auth.scheme.is_some())], "`openapi`", &at_auth, report);
        tool.sign_in = auth.oauth.as_ref().map(|oauth| SignIn::compile(oauth, "", env, &at_auth.join("oauth"), report));
    }
    tool.add_own_fields();
    tool
}

/// Gives a tool that has its fields all else that is declared of it, but for its action.
pub(super) fn refine(tool: &mut Tool, declared: &declaration::Tool, at: &Pointer, report: &mut Report) -> Names {
    let (parameters_at, config_at) = (at.join("parameters"), at.join("elicitation_config"));
    let parameters = declared.parameters.as_deref().unwrap_or_default();
    let config = declared.elicitation_config.as_ref();
    let is_complete = parameters.iter().all(|parameter| parameter.name.is_some())
        && config.iter().flat_map(|config| config.fields.iter().flatten()).all(|field| field.field_name.is_some())
        && ![&parameters_at, &config_at, &config_at.join("fields")].iter().any(|at| report.is_dropped(at));
    secrets::mark(&mut tool.fields, declared, at, report);
    let all = tool.fields.iter().map(|field| field.name.clone()).collect();
    let secret = tool.fields.iter().filter(|field| field.sensitive).map(|field| field.name.clone()).collect();
    let mut names = Names::new(&tool.name, all, secret, is_complete);
    names.files = tool.fields.iter().filter(|field| field.takes_files()).map(|field| field.name.clone()).collect();
    if let Some(config) = config.filter(|config| config.for_each.is_some()) {
        names =
            names.repeating(config.fields.iter().flatten().filter_map(|field| field.field_name.as_deref()), ANSWERS);
    }
    parameters::describe(&mut tool.fields, &tool.schema, parameters, &names, &parameters_at, report);
    super::choices::advertise(tool);
    if let Some(config) = config {
        elicitation::apply(tool, config, &names, &config_at, report);
    }

    if let Some(computed) = &declared.computed {
        names = super::computed::compile(tool, computed, names, &at.join("computed"), report);
    }
    tool.show = declared.show.clone().unwrap_or_default();

    tool.title = trimmed(&declared.title).unwrap_or(tool.title.clone());
    tool.description = trimmed(&declared.description).unwrap_or(tool.description.clone());
    tool.declare_threshold(declared.threshold);
    tool.examples = declared.examples.iter().flatten().map(|example| example.trim().to_owned()).collect();
    tool.checks = checks(declared, &names, &at.join("checks"), report);
    tool.reply =
        declared.reply.as_ref().and_then(|reply| names.with("result").template(reply, &at.join("reply"), report));
    tool.translations = super::translations::compile(tool, declared, &names, &at.join("translations"), report);
    tool.success = success(declared, &names, &at.join("success"), report);
    tool.may_ask = declared.supports_elicitation.unwrap_or(true);
    if !tool.may_ask && config.is_some() {
        let fault =
            report.fault(&at.join("supports_elicitation"), "a tool that never asks can't have `elicitation_config`");
        fault.help("make this `true`, or remove `elicitation_config`");
    }
    if declared.confirm.is_some() {
        tool.confirm = confirm(declared, &names.with_user(), &at.join("confirm"), report);
        tool.is_waivable = false;
    } else if !tool.may_ask && tool.confirm.is_some() {
        let fault = report.fault(&at.join("supports_elicitation"), "this tool asks for approval before it runs");
        fault.help("to run it without, add `confirm: false`");
    }
    if let Some(approval) = &declared.approval {
        tool.approval = super::approval::compile(approval, &names.with_user(), &at.join("approval"), report);
    }
    tool.allow.extend(declared.allow.as_ref().map(|allow| Allow::compile(allow, &at.join("allow"), report)));
    tool.summarize = trimmed(&declared.summarize).filter(|instruction| !instruction.is_empty());
    tool.read_only = declared.read_only.unwrap_or(tool.read_only);
    if let Some(Seconds(seconds)) = config.and_then(|config| config.timeout).or(declared.timeout) {
        tool.timeout = SignedDuration::from_secs_f64(seconds);
    }
    names
}

fn confirm(declared: &declaration::Tool, names: &Names, at: &Pointer, report: &mut Report) -> Option<Expression> {
    let source = declared.confirm.as_ref()?.source()?;
    if declared.supports_elicitation == Some(false) {
        let fault = report.fault(at, "a tool that never asks can't have `confirm`").on_key();
        fault.help("remove it, or `supports_elicitation: false`");
    }
    names.expression(source, at, report)
}

fn success(declared: &declaration::Tool, names: &Names, at: &Pointer, report: &mut Report) -> Option<Expression> {
    let Some(source) = declared.success.as_ref()?.source() else {
        report.fault(at, "with this, the tool could never succeed").help("give a condition, such as `result.ok`");
        return None;
    };
    names.with("result").expression(source, at, report)
}

pub(super) fn check_name(name: &str, at: &Pointer, report: &mut Report) {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(is_allowed) {
        let fault = report.fault(at, format!("`{name}` can't be a tool's name"));
        fault.help(format!(
            "use up to {MAX_NAME_BYTES} letters, digits, `_`, `-` and `.`; other wording goes in `title`"
        ));
    }
}

fn action(declared: &declaration::Tool, names: &Names, env: Env, at: &Pointer, report: &mut Report) -> Option<Action> {
    let kind = declared.r#type?;
    // Each key, whether it is given, whether this type takes it, and whether it then needs it.
    let keys = [
        ("template", declared.template.is_some(), kind == ToolType::Template, true, "`type: template`"),
        ("templateType", declared.template_type.is_some(), kind == ToolType::Template, false, "`type: template`"),
        ("request", declared.request.is_some(), kind == ToolType::Http, true, "`type: http`"),
        ("of", declared.of.is_some(), kind == ToolType::ListRecords, true, "`type: list_records`"),
        (
            "reply",
            declared.reply.is_some(),
            kind != ToolType::Template,
            false,
            "`type: http`, `record` and `list_records`",
        ),
        ("success", declared.success.is_some(), kind == ToolType::Http, false, "`type: http`"),
    ];
    for (key, is_given, is_taken, is_needed, owner) in keys {
        if is_given && !is_taken {
            report
                .fault(&at.join(key), format!("`{key}` is only for {owner}"))
                .on_key()
                .help("remove it, or change `type`");
        } else if !is_given && is_taken && is_needed && !report.is_dropped(&at.join(key)) {
            report.fault(&at.join("type"), format!("a tool of {owner} needs `{key}`"));
        }
    }
    match kind {
        ToolType::Template => {
            names.template(declared.template.as_ref()?, &at.join("template"), report).map(Action::Template)
        }
        ToolType::Http => {
            Request::compile(declared.request.as_ref()?, names, env, &at.join("request"), report).map(Action::Http)
        }
        ToolType::Record => {
            if declared.read_only == Some(true) {
                report.fault(&at.join("read_only"), "a `record` tool saves its values, so it isn't read-only");
            }
            Some(Action::Record)
        }
        // Its fields are filled in once all the file's tools are known.
        ToolType::ListRecords => Some(Action::ListRecords(RecordList {
            of: declared.of.clone().unwrap_or_default(),
            fields: Vec::new(),
            translations: Default::default(),
        })),
    }
}

fn checks(declared: &declaration::Tool, names: &Names, at: &Pointer, report: &mut Report) -> Vec<Check> {
    let one = |(index, check): (usize, &declaration::Check)| {
        let at = at.join(index);
        let assert =
            check.assert.as_ref().and_then(|source| names.with_user().expression(source, &at.join("assert"), report));
        let message = check.message.as_ref().and_then(|source| names.template(source, &at.join("message"), report));
        let field = check.field.clone()?;
        names.check_field(&field, &at.join("field"), report);
        Some(Check { assert: assert?, field, message: message? })
    };
    declared.checks.iter().flatten().enumerate().filter_map(one).collect()
}

/// Comments, layout and the order of keys make no difference to it.
pub(super) fn fingerprint(declared: &Value) -> String {
    let mut sorted = declared.clone();
    sorted.sort_all_objects();
    Sha256::digest(sorted.to_string()).iter().take(FINGERPRINT_BYTES).map(|byte| format!("{byte:02x}")).collect()
}

fn trimmed(text: &Option<String>) -> Option<String> {
    text.as_deref().map(|text| text.trim().to_owned())
}
