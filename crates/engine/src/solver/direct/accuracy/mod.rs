//! Chooses the length of each substep, for an accuracy that was asked for.
//!
//! Steps of h leave BDF2 an error in position that grows at the rate h² |x‴|/3, and an error in a velocity is such a rate
//! too. Both are held to the [`Extent`]'s *drift*. Both show in a step's *miss*: how far its velocities end from where their
//! last change was leading, which is h² x‴ in smooth motion.
//!
//! A miss that comes with no warning is an event, such as an impact or a slip. Its step is refused, and a [`Search`] places
//! it. Other misses set the next step, unless the [`Strides`] show that they come from a vibration too small to matter.
//! Where all is smooth, a higher [`Order`] takes longer steps.

mod budget;
mod events;
mod extent;
mod limits;
mod misses;
mod order;
mod strides;

use crate::model::Model;
use crate::rows::{Changes, Motion};
use crate::settings::Settings;
use budget::Budget;
pub use budget::Effort;
use events::Search;
pub(super) use events::lag;
use extent::{Extent, Reading};
use limits::Limits;
pub(super) use misses::Course;
use misses::{Judged, Misses};
use order::Order;
use strides::Strides;

/// The most that a substep may be longer than the last. What BDF2 carries on of an error then grows, but the miss shows that.
pub(super) const MOST_GROWTH: f64 = 4.0;

pub(super) enum Verdict {
    Good,
    TooLong,
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Accuracy {
    limits: Limits,
    extent: Extent,
    misses: Misses,
    strides: Strides,
    search: Search,
    budget: Budget,
    pub order: Order,
    /// The substep that is under way, the longest that the next may be, and the longest that it may be with BDF2; s.
    step: f64,
    wanted: f64,
    second_order_step: f64,
    /// The same if no vibration were excused, s.
    step_by_miss: f64,
    is_capped: bool,
    /// The last stage that was solved.
    judged: Judged,
}

kept!(Accuracy: extent, misses, strides, search, budget, order, step, wanted, second_order_step, step_by_miss;
    not limits, is_capped, judged);

impl Accuracy {
    /// With room for this many rows.
    pub fn new(model: &Model, settings: &Settings, share: f64, rows: usize) -> Self {
        let limits = Limits::new(model, settings, share);
        Self {
            limits,
            extent: Extent::new(model, share),
            misses: Misses::default(),
            strides: Strides::new(model.layout.freedoms.len()),
            search: Search::default(),
            budget: Budget::new(settings.most_substeps, settings.frame_rate.recip()),
            order: Order::new(model, rows),
            step: settings.substep(),
            wanted: limits.start,
            second_order_step: limits.start,
            step_by_miss: limits.start,
            is_capped: false,
            judged: Judged::default(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.budget.begin_frame();
    }

    /// After a command or a breakage, of which the motion so far gives no warning.
    pub fn disturb(&mut self) {
        self.misses.distrust();
        self.wanted = self.wanted.min(self.limits.start);
    }

    pub fn effort(&self) -> Effort {
        self.budget.effort
    }

    /// The last one that was chosen, s.
    pub fn substep(&self) -> f64 {
        self.step
    }

    /// Whether the cap, or the shortest step, leaves no room to refuse this substep.
    pub fn is_forced(&self) -> bool {
        self.is_capped || self.step <= 2.0 * self.limits.shortest
    }

    /// The next substep, out of what is `left` of the frame; s. It `goes_on` from the last, unless the scheme starts afresh.
    pub fn next_substep(&mut self, left: f64, goes_on: bool, rows: usize) -> f64 {
        let was_fourth = self.order.is_fourth();
        self.order.begin_substep(goes_on, rows);
        if !self.order.is_fourth() {
            if was_fourth {
                self.distrust_strides();
            }
            self.wanted = self.wanted.min(self.second_order_step);
        }
        let count = libm::ceil(left / self.wanted.max(self.limits.shortest) - 1e-6).max(1.0);
        let calm_step = if self.order.is_fourth() { self.wanted } else { self.strides.longest_step() };
        let afforded = self.budget.spend(count, left, calm_step.min(self.limits.longest));
        self.is_capped = afforded.is_some();
        let searching =
            || self.search.step(self.wanted).map_or(left / count, |step| step.max(self.limits.finest).min(left));
        let step = afforded.map_or_else(searching, |count| left / count);
        // A step that differed by round-off would have the solver work out its constants again.
        if (step - self.step).abs() * count > 1e-10 * self.limits.longest {
            self.step = step;
        }
        self.step
    }

    /// The strides have seen nothing that is shorter than the steps of BDF4.
    fn distrust_strides(&mut self) {
        if self.order.last_step() > 2.0 * self.second_order_step {
            self.misses.distrust();
            self.second_order_step = self.second_order_step.min(self.step_by_miss).max(self.limits.finest);
        }
    }

    /// After a refused stage. If that was of fourth order, has the past rewritten, and returns the last step that it shows; s.
    pub fn lower_order(&mut self, walk: impl FnOnce(&mut Changes)) -> Option<f64> {
        if !self.order.is_fourth() {
            self.order.forget();
            return None;
        }
        self.distrust_strides();
        let last_step = self.order.last_step().min(if self.is_forced() { self.step } else { self.second_order_step });
        self.order.fall_back(last_step, walk);
        Some(last_step)
    }

    /// After a stage that would gain energy. What the last solve left of a rigid length is put right in one step, which in a
    /// very short one takes much energy. Says whether the next substep is a longer one instead.
    pub fn lengthens(&mut self, duration: f64) -> bool {
        let is_too_short = duration < self.limits.start && !self.is_capped && !self.search.is_over();
        if is_too_short {
            self.search.end();
            (self.wanted, self.second_order_step) = (4.0 * self.limits.start, 4.0 * self.limits.start);
        }
        is_too_short
    }

    /// It has a [`lag`]. A stage `is_smooth` if no law changed in it.
    pub fn judge(&mut self, motion: &Motion, course: Course, lag: f64, is_smooth: bool) -> Verdict {
        if self.order.is_fourth() {
            self.judged = Judged::of_fourth_order(&self.extent, motion, &self.order, self.second_order_step);
            let drift = self.judged.reading.drift;
            // Under the cap it need only beat BDF2.
            let most = (order::MOST_MISS * drift).max(if self.is_capped { self.judged.full_miss() } else { 0.0 });
            let is_good = is_smooth && lag <= drift && self.judged.fourth_order_miss <= Some(most);
            return if is_good { Verdict::Good } else { Verdict::TooLong };
        }
        if !is_smooth {
            self.order.forget();
        }
        self.judged = self.misses.judge(&self.extent, motion, course, 0.5 * self.step / self.limits.first);
        self.judged.excess = self.judged.excess.max(lag / self.judged.reading.drift);
        self.judged.is_sudden &= !self.search.is_over();
        let Judged { reading: Reading { drift, .. }, duration, miss, excess, .. } = self.judged;
        if excess <= 1.0 + 1e-6 || self.is_capped || self.step <= 1.01 * self.limits.finest || self.search.is_over() {
            return Verdict::Good;
        }
        let may_be_slop = lag < drift && self.extent.is_within_tolerance(miss * duration);
        self.wanted = match may_be_slop.then(|| self.search.suspect(self.step, miss)).flatten() {
            Some(best_step) => best_step,
            None if course == Course::Fresh && self.step > 2.0 * self.limits.first => {
                (0.7 * self.step / excess).max(self.limits.first)
            }
            None => {
                let due = if let Course::Struck { due, .. } = course { due } else { None };
                self.search.expect(duration, due, (0.9 * duration / excess).max(self.limits.finest));
                self.step
            }
        };
        Verdict::TooLong
    }

    /// Takes the stage that was last judged. Says whether an event is now behind it, and the scheme must start afresh: steps
    /// that grow fast would carry the forces from before it on many times over.
    pub fn accept(&mut self) -> bool {
        let (Judged { reading, duration, fourth_order_miss, excess, .. }, was_searching) =
            (self.judged, self.search.is_on());
        self.extent.accept(&reading);
        self.misses.accept(&self.judged, was_searching);
        fourth_order_miss.into_iter().for_each(|miss| self.order.accept(miss));
        if self.is_capped && excess > 1.0 {
            self.budget.enter((self.misses.harm(&self.judged) - reading.allowed).max(0.0));
        }
        self.search.pass(duration);
        was_searching && !self.search.is_on() && !self.is_capped && !self.misses.has_just_started()
    }

    /// After a whole substep, which ended at `time`.
    pub fn end_substep(&mut self, motion: &Motion, time: f64) {
        let (step, reading @ Reading { allowed, drift, .. }) = (self.step, self.judged.reading);
        self.strides.note(&self.extent, &reading, time, step, &motion.current.displacement);
        let (by_miss, by_path, trusted) =
            (self.misses.step(drift), self.strides.longest_step(), self.misses.trusted_step(drift));
        // The path may excuse a vibration, as far as it is trusted. It remembers an event for a while, so it is not followed
        // far below what the misses ask for.
        let excused = by_path.min(by_miss.max(trusted));
        let least = (0.5 * by_miss).max(by_path.min(self.limits.finest));
        let second = excused.max(least);
        self.step_by_miss = by_miss;
        let was_fourth = self.order.is_fourth();
        let is_dear = order::PRICE * second < self.limits.longest
            && !self.search.is_on()
            && (was_fourth || self.misses.is_fine(drift));
        let fourth =
            self.order.end_substep(step, is_dear.then_some(second), self.misses.fourth_order_drift(drift, step));
        // After an event, steps that fell at once would only chase what it left.
        self.second_order_step = second.clamp(if was_fourth { 0.0 } else { 0.5 * step }, MOST_GROWTH * step);
        self.wanted = self.limits.longest.min(match fourth {
            // A frame holds a whole number of steps, so one may have to be twice the last.
            Some(needed) => needed.clamp(0.5 * step, 2.0 * step).min(order::GROWTH * self.wanted.max(step)),
            None if matches!(self.judged.course, Course::After(_)) => self.second_order_step,
            None => self.second_order_step.min(step * (0.8 / self.judged.excess).clamp(1.0, 2.0)),
        });
        if self.is_forced() {
            // By the path, since the misses of steps that are too long mostly come from what does not matter.
            let squared = |ratio: f64| ratio * ratio;
            let excess = squared(step / by_path).min(fourth.map_or(f64::MAX, |needed| squared(squared(step / needed))));
            self.budget.enter(drift * step * (excess - 2.0).max(0.0));
        }
        self.budget.weigh(allowed);
    }
}
