//! Running only the tests that earlier answers leave open.
//!
//! Tier versions, and the classes to which neutral letters do not matter, are tested on the graph
//! without those letters. So are all classes if there are none.

use std::sync::LazyLock;

use super::class::COUNT;
use super::definition::{BY_COST, LINEAR};
use super::graph::TASK;
use super::subject::Subject;
use super::{Class, Parameters, Verdict, Witness};
use crate::{Context, Error, Letter, Meter};

/// From this many states on, every test first gets a try that is linear in the automaton. One that
/// fails fast then spares the pairs, as star-freeness does for a random automaton.
const STATES_FOR_A_FIRST_TRY: usize = 200;
const FIRST_TRY_STEPS_PER_TRANSITION: u64 = 48;

static ORDER: LazyLock<[Class; BY_COST.len()]> = LazyLock::new(|| BY_COST.map(Class::of));

/// What is known of one language, as sets of classes.
pub(super) struct Inference<'a> {
    context: &'a Context,
    on_tier: Subject<'a>,
    /// A neutral letter and the graph that has it.
    whole: Option<(Letter, Subject<'a>)>,
    members: u64,
    non_members: u64,
    tried: u64,
    /// The limit that stopped a test last.
    pub(super) limit: Option<Error>,
    witnesses: [Option<Witness>; COUNT],
    parameters: [Option<Parameters>; COUNT],
}

impl<'a> Inference<'a> {
    pub(super) fn new(
        on_tier: Subject<'a>,
        whole: Option<(Letter, Subject<'a>)>,
        context: &'a Context,
    ) -> Self {
        Self {
            context,
            on_tier,
            whole,
            members: 0,
            non_members: 0,
            tried: 0,
            limit: None,
            witnesses: [const { None }; COUNT],
            parameters: [const { None }; COUNT],
        }
    }

    /// Settles the `wanted` classes, as far as the limits allow.
    pub(super) fn settle(&mut self, wanted: &[Class]) -> Result<(), Error> {
        let wanted = wanted
            .iter()
            .fold(0, |bits, &class| bits | self.tested_as(class).bit());
        let (graph, meter) = (self.on_tier.graph, self.context.meter(TASK));
        let first_try = FIRST_TRY_STEPS_PER_TRANSITION * graph.size() as u64;
        let has_first_try =
            graph.state_count() >= STATES_FOR_A_FIRST_TRY && first_try < meter.left();
        let first_try = has_first_try.then(|| meter.allowing(first_try));
        for meter in first_try.into_iter().chain([meter]) {
            self.tried = 0;
            let order = ORDER.iter().map(|class| class.tier_based()).chain(*ORDER);
            for class in order.filter(|class| wanted & class.bit() != 0) {
                self.decide(class, &meter)?;
            }
        }
        Ok(())
    }

    /// What [`Inference::settle`] found, with the parameters of a member.
    pub(super) fn verdict(&mut self, class: Class) -> Result<Verdict, Error> {
        let tested = self.tested_as(class);
        if self.members & tested.bit() != 0 {
            return self.measure(tested).map(Verdict::Member);
        }
        let Some(mut witness) = self.witnesses[tested.index()].clone() else {
            return Ok(Verdict::Undecided);
        };
        if !class.is_tier_based() {
            witness.class = witness.class.untiered();
        }
        Ok(Verdict::NonMember(witness))
    }

    fn tested_as(&self, class: Class) -> Class {
        if self.whole.is_none() {
            class.tier_based()
        } else {
            class
        }
    }

    fn is_open(&self, class: Class) -> bool {
        (self.members | self.non_members) & class.bit() == 0
    }

    fn subject(&mut self, class: Class) -> &mut Subject<'a> {
        match &mut self.whole {
            Some((_, whole)) if class.tier_based() != class => whole,
            _ => &mut self.on_tier,
        }
    }

    /// Runs the cheaper tests that might settle `class`, and then its own, each with the steps of
    /// `meter`. The recursion is no deeper than the classes are many.
    fn decide(&mut self, class: Class, meter: &Meter) -> Result<(), Error> {
        if !self.is_open(class) || self.tried & class.bit() != 0 {
            return Ok(());
        }
        self.tried |= class.bit();
        let (definition, is_on_tier) = (class.definition(), class.tier_based() == class);
        let beside = |other: Class| {
            if is_on_tier {
                other.tier_based()
            } else {
                other
            }
        };
        let requires = definition
            .requires
            .iter()
            .map(|&other| beside(Class::of(other)));
        let collapsed = definition
            .collapses_to
            .filter(|_| !is_on_tier)
            .map(Class::of);
        let place = ORDER.iter().position(|&known| known == class.untiered());
        let cheaper = &ORDER[..place.filter(|&place| place >= LINEAR).unwrap_or(0)];
        let related = class.above() | class.below();
        let cheaper = cheaper
            .iter()
            .copied()
            .map(beside)
            .filter(|other| related & other.bit() != 0);
        for other in collapsed.into_iter().chain(cheaper).chain(requires.clone()) {
            self.decide(other, meter)?;
            if !self.is_open(class) {
                return Ok(());
            }
        }
        if requires.into_iter().any(|other| self.is_open(other)) {
            return Ok(());
        }
        self.limit = limit_of(self.test(class, meter.clone()))?.or(self.limit.take());
        Ok(())
    }

    fn test(&mut self, class: Class, mut meter: Meter) -> Result<(), Error> {
        let checking = &mut self.context.meter(TASK);
        let subject = self.subject(class);
        let Some(breach) = (class.definition().test)(subject, &mut meter)? else {
            self.members |= class.above();
            return Ok(());
        };
        let (dfa, witness) = (
            subject.graph.dfa,
            breach.witness(class, subject.graph, checking)?,
        );
        self.refute(&witness);
        if let Some((neutral, _)) = self.whole {
            let collapses = |local: &Class| {
                (local.definition().collapses_to)
                    .is_some_and(|to| std::ptr::eq(to, class.definition()))
            };
            for local in ORDER.iter().copied().filter(collapses) {
                if self.is_open(local) {
                    self.refute(&witness.around(neutral, local, dfa, checking)?);
                }
            }
        }
        Ok(())
    }

    fn refute(&mut self, witness: &Witness) {
        let mut news = witness.class.below() & !self.non_members;
        if witness.class.tier_based() != witness.class {
            // Its e may be a neutral letter, which has no place in a witness on the tier.
            news &= Class::all()
                .filter(|&class| class.tier_based() != class)
                .map(Class::bit)
                .sum::<u64>();
        }
        self.non_members |= news;
        while news != 0 {
            self.witnesses[news.trailing_zeros() as usize] = Some(witness.clone());
            news &= news - 1;
        }
    }

    fn measure(&mut self, class: Class) -> Result<Parameters, Error> {
        let Some(measure) = class.definition().measure else {
            return Ok(Parameters::default());
        };
        if let Some(known) = &self.parameters[class.index()] {
            return Ok(known.clone());
        }
        let (mut parameters, mut meter) = (Parameters::default(), self.context.meter(TASK));
        let measured = measure(self.subject(class), &mut parameters, &mut meter);
        parameters.is_incomplete = limit_of(measured)?.is_some();
        Ok(self.parameters[class.index()].insert(parameters).clone())
    }
}

/// The limit that stopped the work, which is no failure here.
fn limit_of(result: Result<(), Error>) -> Result<Option<Error>, Error> {
    match result {
        Err(error) if error.is_limit() => Ok(Some(error)),
        result => result.map(|()| None),
    }
}
