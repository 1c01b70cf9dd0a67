//! The wear, leaks, hazards and remedy blocks that a level starts with.

use std::collections::BTreeSet;

use super::{fault, floor_under};
use crate::core::cell::Cell;
use crate::core::problem::Findings;
use crate::games::reactor::balance;
use crate::games::reactor::draft::{Draft, HazardDraft};
use crate::games::reactor::elements::{Carrier, Hazards, PerCarrier, on_scale};
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Block, Leak, Pipe, Plant};

pub fn read(draft: &Draft, layout: &Layout, plant: &mut Plant, findings: &mut Findings) {
    plant.surface = vec![Hazards::NONE; layout.floor.cells().len()];
    plant.pipes = PerCarrier::from_fn(|it| vec![Pipe::NEW; layout.networks[it].cells().len()]);
    let mut reader = Reader { layout, plant, findings, listed: BTreeSet::new() };
    reader.wear(draft);
    reader.leaks(draft);
    reader.hazards(draft);
    reader.blocks(draft);
}

struct Reader<'a> {
    layout: &'a Layout,
    plant: &'a mut Plant,
    findings: &'a mut Findings,
    /// The entries so far, by their list, cell and carrier.
    listed: BTreeSet<(&'static str, Cell, Option<Carrier>)>,
}

impl Reader<'_> {
    fn wear(&mut self, draft: &Draft) {
        for (index, wear) in draft.wear.iter().enumerate() {
            let cell = Cell::new(wear.x, wear.y);
            let path = self.entry("wear", index, cell, Some(wear.carrier));
            if let Some(pipe) = self.pipe(&path, cell, wear.carrier) {
                self.plant.pipes[wear.carrier][pipe].integrity = on_scale(wear.integrity);
            }
        }
    }

    fn leaks(&mut self, draft: &Draft) {
        for (index, leak) in draft.leaks.iter().enumerate() {
            let cell = Cell::new(leak.x, leak.y);
            let carrier = leak.carrier;
            let repaired = leak.repaired;
            let path = self.entry("leaks", index, cell, Some(carrier));
            let Some(pipe) = self.pipe(&path, cell, carrier) else { continue };
            let Some(access) = self.layout.leak_access(carrier, cell, leak.face) else {
                let rule = match carrier {
                    Carrier::Electricity => "be in a wall, with a floor on the side that it faces",
                    _ => "be under a floor, and has no `face`",
                };
                self.findings.error(fault(
                    &path,
                    cell,
                    format!("A leak of {carrier} must {rule}."),
                ));
                continue;
            };
            let state = &mut self.plant.pipes[carrier][pipe];
            if repaired && state.integrity < balance::MAX_INTEGRITY {
                let message = "A repaired leak has full integrity, but this one is in `wear`.";
                self.findings.error(fault(&path, cell, message));
            }
            state.leaking = !repaired;
            self.plant.leaks.push(Leak { carrier, pipe, access, repaired });
        }
    }

    fn hazards(&mut self, draft: &Draft) {
        for (index, hazard) in draft.hazards.iter().enumerate() {
            let HazardDraft { x, y, fuel, water, electricity, heat } = *hazard;
            let cell = Cell::new(x, y);
            let given = Hazards { fuel, water, electricity, heat };
            let path = self.entry("hazards", index, cell, None);
            if let Some(floor) = floor_under(self.layout, cell, "A hazard", &path, self.findings) {
                self.plant.surface[floor] = Hazards::from_fn(|quantity| on_scale(given[quantity]));
            }
        }
    }

    fn blocks(&mut self, draft: &Draft) {
        for (index, block) in draft.blocks.iter().enumerate() {
            let cell = Cell::new(block.x, block.y);
            let carrier = block.carrier;
            let path = self.entry("blocks", index, cell, Some(carrier));
            if let Some(floor) = floor_under(self.layout, cell, "A block", &path, self.findings) {
                let pulses = block.pulses.clamp(1, balance::BLOCK_PULSES);
                self.plant.blocks.push(Block { floor, carrier, pulses });
            }
        }
    }

    /// The path of a list's entry, after checking that it does not repeat an earlier one.
    fn entry(
        &mut self,
        list: &'static str,
        index: usize,
        cell: Cell,
        carrier: Option<Carrier>,
    ) -> String {
        let path = format!("/{list}/{index}");
        if !self.listed.insert((list, cell, carrier)) {
            self.findings.error(fault(&path, cell, format!("This cell is in `{list}` twice.")));
        }
        path
    }

    fn pipe(&mut self, path: &str, cell: Cell, carrier: Carrier) -> Option<usize> {
        let pipe = self.layout.networks[carrier].index_of(cell);
        if pipe.is_none() {
            self.findings.error(fault(path, cell, format!("No {carrier} network runs here.")));
        }
        pipe
    }
}
