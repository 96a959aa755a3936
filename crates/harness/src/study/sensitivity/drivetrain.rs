//! The quantities of powertrains, air drag, gears and escapements.

use super::quantities::List;
use crate::case::drivetrain::{AirDrag, Escapement, ForwardGear, Powertrain};
use crate::case::model::Model;

pub(super) fn fill(list: &mut List) {
    let engines: fn(&mut Model) -> &mut [Powertrain] = |model| &mut model.drivetrain.powertrains;
    list.each("peak torque", engines, |it| Some(&mut it.peak_torque));
    list.each("idle speed", engines, |it| Some(&mut it.curve.first_mut()?[0]));
    list.each("share of the torque at idle", engines, |it| Some(&mut it.curve.first_mut()?[1]));
    list.each("second speed of the torque curve", engines, |it| Some(&mut it.curve.get_mut(1)?[0]));
    list.each("engine speed limit", engines, |it| Some(&mut it.speed_limit));
    list.each("engine braking", engines, |it| Some(&mut it.braking));
    list.each("throttle lag", engines, |it| Some(&mut it.throttle_lag));
    list.each("reverse ratio", engines, |it| it.reverse.as_mut());
    list.each("final drive", engines, |it| Some(&mut it.final_drive));
    list.each("gearbox efficiency", engines, |it| Some(&mut it.efficiency));
    list.each("automatic shift interval", engines, |it| Some(&mut it.automatic_interval));
    list.each("manual shift interval", engines, |it| Some(&mut it.manual_interval));
    let mut of_gears = |name, place: fn(&mut ForwardGear) -> Option<&mut f64>| {
        list.add(name, move |model| engines(model).iter_mut().flat_map(|it| &mut it.gears).filter_map(place).collect());
    };
    of_gears("gear ratios", |it| Some(&mut it.ratio));
    of_gears("upshift speeds", |it| it.shift_up.as_mut());
    of_gears("downshift speeds", |it| it.shift_down.as_mut());
    of_gears("speed caps", |it| it.speed_cap.as_mut());

    let drags: fn(&mut Model) -> &mut [AirDrag] = |model| &mut model.drivetrain.air_drags;
    list.each("drag coefficient", drags, |it| Some(&mut it.coefficient));
    list.each("frontal area", drags, |it| Some(&mut it.area));
    list.each("air density", drags, |it| Some(&mut it.density));

    // A gear's module cannot be wrong alone: the engine refuses a mesh whose centre distance does not match it.
    list.each("backlash", |model| &mut model.drivetrain.meshes, |it| Some(&mut it.backlash));
    let escapements: fn(&mut Model) -> &mut [Escapement] = |model| &mut model.drivetrain.escapements;
    list.each("escapement lift", escapements, |it| Some(&mut it.lift));
    list.each("escapement lock", escapements, |it| Some(&mut it.lock));
    list.each("escapement drop", escapements, |it| Some(&mut it.drop));
}
