//! A virtual gamepad under umockdev, which gilrs detects through its real udev and evdev code.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use crate::fixture::{DisplayFixture, OXCADE_EXECUTABLE};

const DEVICE_NODE: &str = "/dev/input/event7";
const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;

/// The identity and capabilities that a gamepad reports to evdev.
pub struct PadModel {
    /// Bus type, vendor ID, product ID and version.
    ids: [u16; 4],
    buttons: &'static [u16],
    /// `(axis code, minimum, maximum)` for each axis.
    axes: &'static [(u16, i32, i32)],
}

pub const XBOX: PadModel = PadModel {
    ids: [3, 0x45e, 0x28e, 0x114],
    buttons: &[0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e],
    axes: &[
        (0, -32767, 32767),
        (1, -32767, 32767),
        (2, 0, 255),
        (3, -1, 1),
        (4, -1, 1),
        (5, 0, 255),
        (16, -1, 1),
        (17, -1, 1),
    ],
};
/// The common SNES-style USB gamepad, which reports its d-pad as two axes.
pub const RETRO: PadModel = PadModel {
    ids: [3, 0x81f, 0xe401, 0x110],
    buttons: &[0x120, 0x121, 0x122, 0x123, 0x124, 0x125, 0x126, 0x127, 0x128, 0x129],
    axes: &[(0, 0, 255), (1, 0, 255)],
};
pub const UNMAPPED: PadModel = PadModel { ids: [3, 0xf0f0, 0x0f0f, 1], ..RETRO };

impl PadModel {
    /// Formats the responses to evdev's ioctls as a umockdev ioctl recording.
    fn format_ioctl_responses(&self) -> String {
        let mut text = format!("@DEV {DEVICE_NODE}\n");
        let mut add_response = |request: &str, result: usize, bytes: &[u8]| {
            let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            writeln!(text, "{request} {result} {hex}").unwrap();
        };
        add_response("EVIOCGID", 0, self.ids.map(u16::to_le_bytes).as_flattened());
        add_response("EVIOCGNAME", 9, &[&b"Test Pad"[..], &[0; 120]].concat());
        let axes: Vec<u16> = self.axes.iter().map(|axis| axis.0).collect();
        for (kind, codes, size) in [(EV_KEY, self.buttons, 96), (EV_ABS, &axes, 8)] {
            let mut bits = vec![0; size];
            for &code in codes {
                bits[usize::from(code / 8)] |= 1 << (code % 8);
            }
            add_response(&format!("EVIOCGBIT({kind})"), size, &bits);
        }
        for &(axis, minimum, maximum) in self.axes {
            let request = format!("EVIOCGABS({axis})").replace("(0)", "");
            add_response(
                &request,
                0,
                [(minimum + maximum) / 2, minimum, maximum, 0, 0, 0].map(i32::to_le_bytes).as_flattened(),
            );
        }
        text
    }
}

pub struct ScriptedPad<'a> {
    fixture: &'a DisplayFixture,
    model: PadModel,
    /// A FIFO that replaces the device node, and buffers events until the console reads them.
    event_pipe: File,
}

impl<'a> ScriptedPad<'a> {
    pub fn new(fixture: &'a DisplayFixture, model: PadModel) -> Self {
        let properties =
            format!("E: DEVNAME={DEVICE_NODE}\nE: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\nE: MAJOR=13\nE: MINOR=71");
        fixture.write_file(
            "device",
            &format!("P: /devices/virtual/input/input7/event7\nN: input/event7\n{properties}\nA: dev=13:71\n"),
        );
        fixture.write_file("ioctls", &model.format_ioctl_responses());
        assert!(fixture.build_command("mkfifo").arg("events").status().unwrap().success());
        let event_pipe = File::options().read(true).write(true).open(fixture.path("events")).unwrap();
        Self { fixture, model, event_pipe }
    }

    /// Returns a command that starts the console with this gamepad connected.
    pub fn build_launcher(&self) -> Command {
        let setup_script = format!(
            r#"ln -sf "$PWD/events" "$UMOCKDEV_DIR{DEVICE_NODE}"; printf %s "$UMOCKDEV_DIR" >testbed; exec "$0" "$@""#
        );
        let mut umockdev = self.fixture.build_command("umockdev-run");
        umockdev.args(["-d", "device", "-i", &format!("{DEVICE_NODE}=ioctls")]);
        umockdev.args(["--", "sh", "-c", &setup_script, OXCADE_EXECUTABLE]);
        umockdev
    }

    /// Like `build_launcher`, but gilrs watches `/dev/input`, as in a Flatpak, because umockdev-run sends no udev
    /// events.
    pub fn build_hotplug_launcher(&self) -> Command {
        let mut launcher = self.build_launcher();
        launcher.env("GILRS_DISABLE_UDEV", "1");
        launcher
    }

    fn get_node_path(&self) -> PathBuf {
        (self.fixture.read_file("testbed") + DEVICE_NODE).into()
    }

    pub fn disconnect(&self) {
        fs::remove_file(self.get_node_path()).unwrap();
    }

    pub fn connect(&self) {
        std::os::unix::fs::symlink(self.fixture.path("events"), self.get_node_path()).unwrap();
    }

    fn send_event(&self, kind: u16, code: u16, value: i32) {
        const TIMESTAMP: &[u8] = &[0; 2 * size_of::<usize>()];
        let event = [TIMESTAMP, &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        (&self.event_pipe).write_all(&[&event, TIMESTAMP, &[0; 8]].concat()).unwrap();
    }

    /// Presses and releases the button at `index` in the model's button list.
    pub fn tap_button(&self, index: usize) {
        self.send_event(EV_KEY, self.model.buttons[index], 1);
        self.send_event(EV_KEY, self.model.buttons[index], 0);
    }

    /// Moves the axis at `index` to its minimum if `sign` is negative, or else its maximum, and then recentres it.
    pub fn tap_axis(&self, index: usize, sign: i32) {
        let (axis, minimum, maximum) = self.model.axes[index];
        self.send_event(EV_ABS, axis, if sign < 0 { minimum } else { maximum });
        self.send_event(EV_ABS, axis, (minimum + maximum) / 2);
    }
}
