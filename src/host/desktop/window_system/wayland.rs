//! Wayland: file drops and idle inhibition. Both use winit's connection with a separate event queue.

// winit exposes its `wl_display` and `wl_surface` only as raw pointers.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Arc;

use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::wl_data_offer::WlDataOffer;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop, event_created_child};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::interface::{BoxError, CreateWindowResult, WindowSystem};
use crate::desktop::user_event::UserEvent;

const URI_LIST_MIME_TYPE: &str = "text/uri-list";

struct Wayland {
    queue: QueueHandle<DropHandler>,
    inhibit_manager: Option<ZwpIdleInhibitManagerV1>,
    inhibitor: Option<ZwpIdleInhibitorV1>,
    data_device: Option<WlDataDevice>,
    surface: WlSurface,
    _window: Arc<Window>,
}

/// The drag-and-drop state of the dispatch thread.
struct DropHandler {
    drag_offer: Option<WlDataOffer>,
    proxy: EventLoopProxy<UserEvent>,
}

pub(super) fn create_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    proxy: EventLoopProxy<UserEvent>,
) -> CreateWindowResult {
    let window = Arc::new(event_loop.create_window(attributes)?);
    let wayland = bind_protocols(event_loop, Arc::clone(&window), proxy).ok();
    Ok((window, wayland.map(|wayland| Box::new(wayland) as _)))
}

fn bind_protocols(
    event_loop: &ActiveEventLoop,
    window: Arc<Window>,
    proxy: EventLoopProxy<UserEvent>,
) -> Result<Wayland, BoxError> {
    let display_handle = event_loop.owned_display_handle();
    let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) =
        (display_handle.display_handle()?.as_raw(), window.window_handle()?.as_raw())
    else {
        return Err("the window has no Wayland handles".into());
    };
    // The dispatch thread outlives the event loop, so the handle is leaked to keep the connection open.
    std::mem::forget(display_handle);
    // SAFETY: the pointer is winit's `wl_display`, which the leaked handle keeps valid until the process exits.
    let connection =
        Connection::from_backend(unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) });
    // SAFETY: the `wl_surface` is valid while `window` exists, and `Wayland` stores the two together.
    let surface = unsafe { ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()) }?;
    let (globals, mut events) = registry_queue_init::<DropHandler>(&connection)?;
    let queue = events.handle();
    let device_manager = globals.bind::<WlDataDeviceManager, _, _>(&queue, 3..=3, ());
    let data_device = match (device_manager, globals.bind(&queue, 1..=1, ())) {
        (Ok(device_manager), Ok(seat)) => Some(device_manager.get_data_device(&seat, &queue, ())),
        _ => None,
    };
    let inhibit_manager = globals.bind(&queue, 1..=1, ()).ok();
    let surface = WlSurface::from_id(&connection, surface)?;
    // Dispatch on a thread: the event loop is suspended while a file manager has the focus, and would not accept a
    // drag.
    let mut handler = DropHandler { drag_offer: None, proxy };
    std::thread::spawn(move || while events.blocking_dispatch(&mut handler).is_ok() {});
    Ok(Wayland { queue, inhibit_manager, inhibitor: None, data_device, surface, _window: window })
}

impl Drop for Wayland {
    fn drop(&mut self) {
        self.set_idle_inhibited(false);
        // A data device belongs to the seat, so this one would also receive the drops on a replacement window.
        if let Some(data_device) = &self.data_device {
            data_device.release();
        }
    }
}

impl WindowSystem for Wayland {
    fn set_idle_inhibited(&mut self, inhibited: bool) {
        if !inhibited {
            if let Some(inhibitor) = self.inhibitor.take() {
                inhibitor.destroy();
            }
        } else if let (Some(manager), None) = (&self.inhibit_manager, &self.inhibitor) {
            self.inhibitor = Some(manager.create_inhibitor(&self.surface, &self.queue, ()));
        }
    }

    fn compositor_controls_window(&self) -> bool {
        true
    }
}

impl Dispatch<WlDataDevice, ()> for DropHandler {
    fn event(
        handler: &mut Self,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        _: &(),
        connection: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let finished_offer = match event {
            wl_data_device::Event::Enter { serial, id: Some(offer), .. } => {
                offer.accept(serial, Some(URI_LIST_MIME_TYPE.into()));
                offer.set_actions(DndAction::Copy, DndAction::Copy);
                handler.drag_offer.replace(offer)
            }
            wl_data_device::Event::Drop => {
                if let Some(offer) = &handler.drag_offer
                    && let Some(path) = read_uri_list(offer, connection).ok().as_deref().and_then(parse_first_path)
                {
                    offer.finish();
                    // This fails only if the event loop has exited.
                    let _ = handler.proxy.send_event(UserEvent::FileDropped(path));
                }
                handler.drag_offer.take()
            }
            wl_data_device::Event::Leave => handler.drag_offer.take(),
            wl_data_device::Event::Selection { id } => id,
            _ => None,
        };
        if let Some(offer) = finished_offer {
            offer.destroy();
        }
    }

    event_created_child!(DropHandler, WlDataDevice, [wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, ())]);
}

fn read_uri_list(offer: &WlDataOffer, connection: &Connection) -> Result<String, BoxError> {
    let (reader, writer) = std::io::pipe()?;
    offer.receive(URI_LIST_MIME_TYPE.into(), writer.as_fd());
    drop(writer);
    connection.flush()?;
    Ok(std::io::read_to_string(reader)?)
}

fn parse_first_path(uri_list: &str) -> Option<PathBuf> {
    let host_and_path = uri_list.lines().find_map(|line| line.strip_prefix("file://"))?;
    let path = &host_and_path[host_and_path.find('/')?..];
    Some(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}

impl Dispatch<WlRegistry, GlobalListContents> for DropHandler {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(DropHandler: ignore WlSeat);
delegate_noop!(DropHandler: ignore WlDataOffer);
delegate_noop!(DropHandler: WlDataDeviceManager);
delegate_noop!(DropHandler: ZwpIdleInhibitManagerV1);
delegate_noop!(DropHandler: ZwpIdleInhibitorV1);
