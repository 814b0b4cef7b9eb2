//! Which names a compiled template takes from its scope.
//!
//! minijinja's own `undeclared_variables` misses some, such as those in `{{ a[:3] }}` and `{% set a = a | trim %}`. A
//! template is given only what it is known to read, so this follows the instructions that will run.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    rc::Rc,
};

use minijinja::machinery::{Instruction, Instructions, get_compiled_template};

use super::syntax::is_function;

/// The flag of a loop that sets `loop`.
const WITH_LOOP_VARIABLE: u8 = 1;

/// The names that the template has set on every way to some instruction.
type Locals<'a> = Rc<BTreeSet<&'a str>>;

/// Each name with its attributes: `address.city`. A function that doesn't exist counts as a name.
pub(super) fn paths<'a>(template: &minijinja::Template<'a, 'a>) -> BTreeSet<String> {
    let compiled = get_compiled_template(template);
    compiled.blocks.values().chain([&compiled.instructions]).flat_map(paths_in).collect()
}

fn paths_in(instructions: &Instructions<'_>) -> Vec<String> {
    let from = |start: u32| (start..).map_while(|at| Some((at, instructions.get(at)?)));
    let (mut set_anywhere, mut enclosed, mut macro_starts) = (HashSet::new(), HashSet::new(), HashSet::new());
    for (_, instruction) in from(0) {
        match *instruction {
            Instruction::StoreLocal(name) => _ = set_anywhere.insert(name),
            Instruction::Enclose(name) => _ = enclosed.insert(name),
            Instruction::BuildMacro(_, start, _) => _ = macro_starts.insert(start),
            _ => {}
        }
    }
    let (mut paths, mut locals, mut frames) = (Vec::new(), Locals::default(), Vec::new());
    let (mut landings, mut is_reached) = (HashMap::<u32, Locals<'_>>::new(), true);
    for (at, instruction) in from(0) {
        if let Some(landed) = landings.remove(&at) {
            locals = if is_reached { common(&locals, &landed) } else { landed };
        } else if macro_starts.contains(&at) {
            locals = Rc::new(locals.iter().copied().filter(|name| enclosed.contains(name)).chain(["caller"]).collect());
        }
        is_reached = !matches!(instruction, Instruction::Jump(_) | Instruction::Return);
        match *instruction {
            Instruction::Lookup(name) if !locals.contains(name) => {
                let attributes = from(at + 1).map_while(|(_, next)| match *next {
                    Instruction::GetAttr(attribute) => Some(attribute),
                    _ => None,
                });
                paths.push([name].into_iter().chain(attributes).collect::<Vec<_>>().join("."));
            }
            // A macro may call one that comes after it.
            Instruction::CallFunction(name, _)
                if !(locals.contains(name) || set_anywhere.contains(name) || is_function(name)) =>
            {
                paths.push(name.to_owned());
            }
            Instruction::StoreLocal(name) => _ = Rc::make_mut(&mut locals).insert(name),
            Instruction::PushWith => frames.push(locals.clone()),
            Instruction::PushLoop(flags) => {
                frames.push(locals.clone());
                Rc::make_mut(&mut locals).extend((flags & WITH_LOOP_VARIABLE != 0).then_some("loop"));
            }
            Instruction::PopFrame | Instruction::PopLoopFrame => locals = frames.pop().unwrap_or_default(),
            Instruction::Jump(target) | Instruction::JumpIfFalse(target) | Instruction::Iterate(target) => {
                landings.entry(target).and_modify(|other| *other = common(other, &locals)).or_insert(locals.clone());
            }
            _ => {}
        }
    }
    paths
}

fn common<'a>(one: &Locals<'a>, other: &Locals<'a>) -> Locals<'a> {
    if Rc::ptr_eq(one, other) { one.clone() } else { Rc::new(&**one & &**other) }
}
