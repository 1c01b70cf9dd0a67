//! Tells taps, drags, pans and pinches apart.

use super::camera::Camera;
use super::{Controller, Point, Pointer, Press, Surface};

/// A pointer that strays fewer pixels than this has tapped.
const TAP_SLOP: f64 = 9.0;

#[derive(Default)]
pub struct Gesture {
    /// The pointers that are down, by id, where they were last seen on screen.
    down: Vec<(i32, Point)>,
    intent: Intent,
}

#[derive(Clone, Copy, Default)]
enum Intent {
    #[default]
    None,
    /// One pointer is down at this screen point, and has not strayed.
    Tap(Point),
    /// The game took a drag from this point of the plane.
    Drag(Point),
    Camera,
}

/// One pointer event, and what it acts on.
pub struct Contact<'a> {
    pub id: i32,
    pub screen: Point,
    pub pointer: Pointer,
    pub surface: Surface,
    pub controller: &'a dyn Controller,
}

impl Contact<'_> {
    fn camera(&self) -> Camera {
        self.surface.camera
    }

    fn point(&self) -> Point {
        self.camera().to_plane(self.screen)
    }
}

impl Gesture {
    pub fn begin(&mut self, contact: &Contact) {
        self.abandon_drag(contact);
        self.down.retain(|(id, _)| *id != contact.id);
        self.down.push((contact.id, contact.screen));
        self.intent =
            if self.down.len() == 1 { Intent::Tap(contact.screen) } else { Intent::Camera };
    }

    pub fn follow(&mut self, contact: &Contact) {
        let Some(index) = self.down.iter().position(|(id, _)| *id == contact.id) else {
            if contact.pointer == Pointer::Mouse {
                contact.surface.point_at(Some(contact.point().cell()), Pointer::Mouse);
            }
            return;
        };
        if let Intent::Tap(start) = self.intent {
            if start.distance(contact.screen) < TAP_SLOP {
                return;
            }
            let from = contact.camera().to_plane(start);
            let grabbed = contact.controller.grab(from, contact.pointer);
            self.intent = if grabbed { Intent::Drag(from) } else { Intent::Camera };
        }
        let was = std::mem::replace(&mut self.down[index].1, contact.screen);
        match (self.intent, self.down.iter().find(|(id, _)| *id != contact.id)) {
            (Intent::Drag(_), _) => {
                contact.surface.point_at(Some(contact.point().cell()), contact.pointer);
                contact.controller.drag(contact.point());
            }
            (_, None) => contact.camera().shift(was, contact.screen, 1.0),
            (_, Some(&(_, other))) => {
                let factor = contact.screen.distance(other).max(1.0) / was.distance(other).max(1.0);
                contact.camera().shift(was.midway(other), contact.screen.midway(other), factor);
            }
        }
    }

    pub fn end(&mut self, contact: &Contact) {
        let intent = self.intent;
        self.lift(contact);
        match intent {
            Intent::Tap(_) if contact.surface.admit_input(contact.controller) => tap(contact),
            Intent::Drag(from) if contact.surface.admit_input(contact.controller) => {
                contact.controller.release(from, contact.point());
                if contact.pointer == Pointer::Touch {
                    contact.surface.point_at(None, Pointer::Touch);
                }
            }
            _ => {}
        }
    }

    pub fn cancel(&mut self, contact: &Contact) {
        self.abandon_drag(contact);
        self.lift(contact);
    }

    fn abandon_drag(&self, contact: &Contact) {
        if let Intent::Drag(_) = self.intent {
            contact.controller.abandon();
        }
    }

    fn lift(&mut self, contact: &Contact) {
        self.down.retain(|(id, _)| *id != contact.id);
        if self.down.is_empty() {
            self.intent = Intent::None;
        }
    }
}

fn tap(contact: &Contact) {
    let point = contact.point();
    let cell = point.cell();
    let is_preview = contact.pointer == Pointer::Touch
        && contact.controller.previews_taps()
        && contact.surface.cursor_now() != Some(cell);
    contact.surface.point_at(Some(cell), contact.pointer);
    if contact.camera().area().contains(cell) {
        if is_preview {
            contact.camera().suit_touch(contact.screen);
        }
        contact.controller.press(Press { point, cell, is_preview });
    }
}
