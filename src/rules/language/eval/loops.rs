//! Loops. Each item comes with the condition under which it is there, which is plain `True` for those of a list.

use super::Evaluator;
use crate::rules::language::list::{Items, List};
use crate::rules::language::number::{Number, Total};
use crate::rules::language::scope::{Scope, Stop, Worked};
use crate::rules::language::tree::{Clause, Fold, Loop, Node, Places};
use crate::rules::language::value::{Groups, Value};
use crate::rules::{Condition, Group, all, count};

/// A condition that is kept costs this many steps, which bounds the memory that loops take.
const STEPS_FOR_A_CONDITION: usize = 4;

/// What a loop has made so far.
struct Gathered<'p> {
    fold: Fold,
    /// For `all` these must be true, and for `any` false. For `sum` each adds 1, and for `area` they go by cell.
    conditions: Vec<Condition<'p>>,
    total: Total<'p>,
    items: Option<Items<'p>>,
    /// Whether no later value could change the result.
    is_settled: bool,
}

impl<'p> Gathered<'p> {
    fn new(fold: Fold, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let cells = if fold == Fold::Area { scope.puzzle.frame().area() } else { 0 };
        scope.take_steps(cells)?;
        let items = (fold == Fold::List).then(|| Items::new(scope));
        Ok(Self { fold, conditions: vec![false.into(); cells], total: Total::default(), items, is_settled: false })
    }

    fn add(&mut self, value: Value<'p>, is_there: Condition<'p>, scope: &mut Scope<'p>) -> Worked<'p, ()> {
        if let Some(items) = &mut self.items {
            return items.push(value);
        }
        let and_there = |condition| if is_there.known().is_some() { condition } else { is_there & condition };
        let condition = match (self.fold, value) {
            (Fold::Area, cell) => {
                if let Some(so_far) = self.conditions.get_mut(cell.cell()?.index()) {
                    *so_far = *so_far | is_there;
                }
                return Ok(());
            }
            (Fold::Sum, Value::Number(number)) => return self.total.add(1, number.when(is_there, scope)?, scope),
            (Fold::Sum, value) => and_there(value.condition()?),
            (Fold::Any, value) => !and_there(value.condition()?),
            (_, value) => !and_there(!value.condition()?),
        };
        match (self.fold, condition.known()) {
            (Fold::Sum, Some(truth)) => self.total.add(1, Number::Known(truth.into()), scope)?,
            (_, Some(true)) => {}
            (Fold::Required, _) => scope.puzzle.demand(condition),
            (_, known) => {
                scope.take_steps(STEPS_FOR_A_CONDITION)?;
                self.conditions.push(condition);
                self.is_settled = known.is_some();
            }
        }
        Ok(())
    }

    fn finish(mut self, scope: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
        if let Some(items) = self.items {
            return items.finish().map(Value::List);
        }
        Ok(match self.fold {
            Fold::Area => Value::Area(scope.puzzle.area(|cell| self.conditions[cell.index()])),
            Fold::Sum => {
                if !self.conditions.is_empty() {
                    self.total.add(1, Number::Counted(count(self.conditions)), scope)?;
                }
                Value::Number(self.total.finish())
            }
            Fold::Any => Value::Condition(!all(self.conditions)),
            _ => Value::Condition(all(self.conditions)),
        })
    }
}

/// The rest of a loop, from one of its clauses on.
#[derive(Clone, Copy)]
pub(super) struct Rest<'p> {
    clauses: &'p [Clause],
    body: &'p Node,
    is_there: Condition<'p>,
}

impl<'p> Evaluator<'p> {
    pub(super) fn run_loop(&mut self, each: &'p Loop) -> Worked<'p, Value<'p>> {
        self.gather(Rest { clauses: &each.clauses, body: &each.body, is_there: true.into() }, each.fold)
    }

    fn gather(&mut self, rest: Rest<'p>, fold: Fold) -> Worked<'p, Value<'p>> {
        let mut gathered = Gathered::new(fold, &mut self.scope)?;
        self.go_on(rest, &mut gathered)?;
        gathered.finish(&mut self.scope)
    }

    fn go_on(&mut self, rest: Rest<'p>, gathered: &mut Gathered<'p>) -> Worked<'p, ()> {
        self.scope.take_steps(1)?;
        let Some((clause, clauses)) = rest.clauses.split_first() else {
            let value = self.value_if(rest.is_there, rest.body)?;
            return gathered.add(value, rest.is_there, &mut self.scope);
        };
        let rest = Rest { clauses, ..rest };
        match clause {
            Clause::If(test) => match self.condition(test)? {
                test if test.known() == Some(true) => self.go_on(rest, gathered),
                test if test.known() == Some(false) => Ok(()),
                test => self.go_on(Rest { is_there: rest.is_there & test, ..rest }, gathered),
            },
            Clause::For(places, source) => {
                let source = match self.clues_one_by_one(source, gathered.fold)? {
                    Some(clues) => clues,
                    None => self.value(source)?,
                };
                self.go_through(places, source, rest, gathered)
            }
            Clause::SideBySide(sources) => self.go_side_by_side(sources, rest, gathered),
        }
    }

    fn go_through(
        &mut self,
        places: &'p Places,
        source: Value<'p>,
        rest: Rest<'p>,
        gathered: &mut Gathered<'p>,
    ) -> Worked<'p, ()> {
        let only_if = |condition| Rest { is_there: rest.is_there & condition, ..rest };
        match source {
            Value::List(list) => {
                for item in list.iter() {
                    self.visit(places, item, rest, gathered)?;
                    if gathered.is_settled {
                        break;
                    }
                }
            }
            Value::Pieces(pieces) => {
                for (_, cells, is_chosen) in pieces.iter() {
                    let cells = Value::List(List::of_cells(cells, &mut self.scope)?);
                    self.visit(places, cells, only_if(is_chosen), gathered)?;
                }
            }
            Value::Groups(groups) => self.go_through_groups(places, &groups, rest)?,
            area => {
                self.scope.sweep()?;
                let area = area.area(&mut self.scope)?;
                for cell in self.scope.puzzle.grid().cells().filter(|&cell| !area.at(cell).is_never()) {
                    self.visit(places, Value::Cell(cell), only_if(area.at(cell)), gathered)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(
        &mut self,
        places: &'p Places,
        item: Value<'p>,
        rest: Rest<'p>,
        gathered: &mut Gathered<'p>,
    ) -> Worked<'p, ()> {
        if !matches!(gathered.fold, Fold::Required | Fold::Asserted) {
            self.bind(places, item)?;
            return self.go_on(rest, gathered);
        }
        self.bind(places, item.clone())?;
        self.assert_of(item, gathered.fold == Fold::Required, |this| this.go_on(rest, gathered))
    }

    fn go_side_by_side(
        &mut self,
        sources: &'p [(Places, Node)],
        rest: Rest<'p>,
        gathered: &mut Gathered<'p>,
    ) -> Worked<'p, ()> {
        let values: Vec<Value<'p>> = sources.iter().map(|(_, source)| self.value(source)).collect::<Worked<'p, _>>()?;
        if let Some(missing) = values.iter().find(|value| matches!(value, Value::NoNumber(_))) {
            return Err(missing.misfit());
        }
        let lengths =
            values.iter().filter_map(|value| if let Value::List(list) = value { Some(list.len()) } else { None });
        for index in 0..lengths.min().unwrap_or(0) {
            self.scope.take_steps(sources.len())?;
            for ((places, _), value) in sources.iter().zip(&values) {
                self.bind(places, item_at(value, index)?)?;
            }
            if matches!(gathered.fold, Fold::Required | Fold::Asserted) {
                let items: Vec<_> = values.iter().map(|value| item_at(value, index)).collect::<Worked<'p, _>>()?;
                let subject = Value::List(List::of(items, &mut self.scope)?);
                self.assert_of(subject, false, |this| this.go_on(rest, gathered))?;
            } else {
                self.go_on(rest, gathered)?;
            }
        }
        Ok(())
    }

    /// The checker lets this be only where the loop is required, and depends on no unknown so far.
    fn go_through_groups(&mut self, places: &'p Places, groups: &Groups<'p>, rest: Rest<'p>) -> Worked<'p, ()> {
        let mut stop = None;
        let rule = &mut |group: Group<'p>| {
            if stop.is_some() {
                return true.into();
            }
            let holds = self.holds_of_group(places, group, rest);
            holds.unwrap_or_else(|error| {
                stop = Some(error);
                true.into()
            })
        };
        match *groups {
            Groups::Regions(walls, most) => walls.demand_of_regions(most, rule),
            Groups::OfArea(area, most) => area.demand_of_groups(most, rule),
        }
        stop.map_or(Ok(()), Err)
    }

    fn holds_of_group(&mut self, places: &'p Places, group: Group<'p>, rest: Rest<'p>) -> Worked<'p, Condition<'p>> {
        let group = Value::Group(group.into());
        self.bind(places, group.clone())?;
        self.subjects.push(group);
        let holds = self.gather(rest, Fold::Asserted);
        self.subjects.pop();
        holds?.condition()
    }
}

/// An item of a list, or a number so far on from a start.
fn item_at<'p>(source: &Value<'p>, index: usize) -> Worked<'p, Value<'p>> {
    match source {
        Value::List(list) => list.get(index).ok_or_else(Stop::mistyped),
        start => start.clone().int()?.checked_add(index as i64).map(Value::from).ok_or_else(Stop::too_large),
    }
}
