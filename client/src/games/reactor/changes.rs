//! What the pulse of a prop would change, picked out of its preview and put into words.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{
    Band, Board, Carrier, PipeView, Prop, PulsePreview, Quantity, Service, View,
};

use super::speech::{self, capital, decimal};
use crate::ui::count;

/// A preview beside the view that it starts from.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    pub board: &'a Board,
    pub view: &'a View,
    pub preview: &'a PulsePreview,
}

/// A pipe as it would be, and whether its intensity would have risen or fallen.
pub struct PipeChange {
    pub pipe: PipeView,
    pub rises: bool,
}

/// A quantity that would enter another band on a cell.
pub struct BandChange {
    pub cell: Cell,
    pub quantity: Quantity,
    pub band: Band,
    pub rises: bool,
}

impl<'a> Changes<'a> {
    /// A terminal's own preview goes with the numbers, or it would cover the lines that the robot
    /// came there to see.
    pub fn of_using(
        board: &'a Board,
        view: &'a View,
        cell: Cell,
        with_numbers: bool,
    ) -> Option<Self> {
        let is_shown = with_numbers || view.prop_at(board, cell) != Some(Prop::Terminal);
        Some(Self { board, view, preview: view.preview_at(cell).filter(|_| is_shown)? })
    }

    /// Every prop as it would be.
    pub fn props(self) -> Vec<Prop> {
        let after = |cell| self.preview.props.iter().find(|it| it.0 == cell).map(|it| it.1);
        let sites = self.board.sites.iter().zip(&self.view.props);
        sites.map(|(site, &prop)| after(site.cell).unwrap_or(prop)).collect()
    }

    /// In reading order.
    pub fn pipes(self, carrier: Carrier) -> Vec<PipeChange> {
        let change = |&pipe: &PipeView| {
            let present = &self.view.underground.as_ref()?.networks[carrier];
            let index = present.binary_search_by_key(&pipe.cell(), |it| it.cell()).ok()?;
            let now = present[index].intensity();
            (pipe.intensity() != now).then_some(PipeChange { pipe, rises: pipe.intensity() > now })
        };
        self.preview.networks[carrier].iter().filter_map(change).collect()
    }

    pub fn bands(self) -> Vec<BandChange> {
        let mut changes = Vec::new();
        for patch in &self.preview.surface {
            let cell = patch.cell();
            for quantity in Quantity::ALL {
                let now = self.view.patch_at(cell).band(quantity);
                let band = patch.band(quantity);
                if band != now {
                    changes.push(BandChange { cell, quantity, band, rises: band > now });
                }
            }
        }
        changes
    }

    /// The consumers that would begin to produce from a carrier, or else those that would stop.
    pub fn consumers(self, carrier: Carrier, begin: bool) -> Vec<Cell> {
        let is_fed = |prop: Prop| {
            matches!(prop, Prop::Consumer { service, .. }
                if matches!(service[carrier], Service::Supplied | Service::Producing))
        };
        let changed = self.preview.props.iter().filter(|&&(cell, after)| {
            is_fed(after) == begin
                && self.view.prop_at(self.board, cell).is_some_and(is_fed) != begin
        });
        changed.map(|&(cell, _)| cell).collect()
    }

    /// The reactors that would become ready, or else those that would cease to be.
    pub fn reactors(self, ready: bool) -> Vec<Cell> {
        let is_ready = |prop: Prop| matches!(prop, Prop::Reactor { ready: true, .. });
        let changed = self.preview.props.iter().filter(|&&(cell, after)| {
            is_ready(after) == ready
                && self.view.prop_at(self.board, cell).is_some_and(is_ready) != ready
        });
        changed.map(|&(cell, _)| cell).collect()
    }

    /// The reactor first, then the networks, and last the floor.
    pub fn sentences(self, with_numbers: bool) -> Vec<String> {
        let mut sentences = Vec::new();
        if !self.reactors(true).is_empty() {
            sentences.push("The reactor becomes ready.".to_owned());
        } else if !self.reactors(false).is_empty() && !self.preview.meltdown {
            sentences.push("The reactor is no longer ready.".to_owned());
        }
        for carrier in Carrier::ALL {
            let service = self.service(carrier);
            if with_numbers || service.is_empty() {
                sentences.extend(self.intensities(carrier, with_numbers));
            }
            sentences.extend(service);
        }
        for leak in &self.preview.bursts {
            let Cell { x, y } = leak.cell;
            let place = if with_numbers { format!(" at {x}, {y}") } else { String::new() };
            sentences.push(format!("The {} line bursts{place}.", leak.carrier));
        }
        sentences.extend(self.floor());
        if sentences.is_empty() {
            sentences.push("Nothing else changes much.".to_owned());
        }
        sentences
    }

    fn intensities(self, carrier: Carrier, with_numbers: bool) -> Vec<String> {
        let name = capital(carrier.name());
        let force = speech::intensity(carrier);
        let pipes = self.pipes(carrier);
        if !with_numbers {
            let rising = pipes.iter().filter(|it| it.rises).count();
            let verb = match (rising, pipes.len() - rising) {
                (0, 0) => return Vec::new(),
                (_, 0) => "rises",
                (0, _) => "falls",
                _ => "shifts",
            };
            return vec![format!("{name} {force} {verb}.")];
        }
        let mut sentences = Vec::new();
        for (rises, verb) in [(true, "rises"), (false, "falls")] {
            let levels = pipes.iter().filter(|it| it.rises == rises).map(|it| it.pipe.intensity());
            if let Some((least, most)) = levels.clone().min().zip(levels.max()) {
                let range = if least == most {
                    decimal(least)
                } else {
                    format!("between {} and {}", decimal(least), decimal(most))
                };
                sentences.push(format!("{name} {force} {verb} to {range}."));
            }
        }
        sentences
    }

    fn service(self, carrier: Carrier) -> Vec<String> {
        let mut sentences = Vec::new();
        for (begin, verb) in [(true, "reaches"), (false, "no longer reaches")] {
            let consumers = self.consumers(carrier, begin).len();
            if consumers > 0 {
                let name = capital(carrier.name());
                sentences.push(format!("{name} {verb} {}.", count(consumers, "consumer")));
            }
        }
        sentences
    }

    /// For each quantity, the highest band that it would rise to, and where it would fall.
    fn floor(self) -> Vec<String> {
        let bands = self.bands();
        let mut sentences = Vec::new();
        for quantity in Quantity::ALL {
            let name = capital(quantity.name());
            let (rising, falling): (Vec<_>, Vec<_>) =
                bands.iter().filter(|it| it.quantity == quantity).partition(|it| it.rises);
            if let Some(highest) = rising.iter().map(|it| it.band).max() {
                let cells = count(rising.iter().filter(|it| it.band == highest).count(), "cell");
                sentences.push(format!("{name} {} on {cells}.", speech::rising_to(highest)));
            }
            if !falling.is_empty() {
                sentences.push(format!("{name} drops on {}.", count(falling.len(), "cell")));
            }
        }
        sentences
    }
}
