//! The `serve` command: a site and a relay on one port.

use std::path::PathBuf;

use oxcade_core::Problem;
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_relay::http::{HeaderValue, Response, header};
use oxcade_relay::{BindScope, Server, build_response, respond_without_site};

use crate::cargo::Package;
use crate::site_files::INDEX_NAME;
use crate::{site_server, web};

/// The arguments of `serve`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port to listen on. 0 selects any free port
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// Serve the site in this directory, instead of building the current package
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Listen on all network interfaces, so that other computers and phones can connect
    #[arg(long)]
    lan: bool,
}

pub(crate) fn run_command(args: &Args) -> Result<(), Problem> {
    if let Some(directory) = args.site.as_ref().filter(|directory| !directory.join(INDEX_NAME).is_file()) {
        let problem = Problem::new("this is not a site: it has no index.html");
        return Err(problem.hint("'oxcade-tools web' builds one").in_file(directory.display()));
    }
    let (scope, message) = if args.lan {
        (BindScope::Network, "Serving this network until Ctrl+C.")
    } else {
        (BindScope::Loopback, "Serving this computer only, until Ctrl+C.")
    };
    let server = Server::bind(args.port, scope)?.with_relay();
    print_result(server.get_public_url())?;
    print_diagnostic(message);
    // The build runs on its own thread, so that the relay is available immediately.
    let mut build_thread = args.site.is_none().then(|| std::thread::spawn(build_current_package));
    let mut site_directory = args.site.clone();
    server.serve(|request| {
        if let Some(finished_thread) = build_thread.take_if(|thread| thread.is_finished()) {
            site_directory = finished_thread.join().ok().flatten();
        }
        match &site_directory {
            Some(directory) => site_server::route_request(directory, &request, |_| true),
            None if build_thread.is_some() && request.uri().path() == "/" => respond_while_building().into(),
            None => respond_without_site(&request).into(),
        }
    })
}

/// Returns a page that reloads itself. Its `Refresh` header also stops the service worker from serving a cached build.
fn respond_while_building() -> Response<Vec<u8>> {
    let mut response = build_response(503, "text/html", "<!doctype html><p>The site is being built.");
    response.headers_mut().insert(header::REFRESH, HeaderValue::from_static("2"));
    response
}

/// Builds the site of the package in the current directory, and returns its directory. Errors are printed.
fn build_current_package() -> Option<PathBuf> {
    let current_directory = std::env::current_dir().unwrap_or_default();
    if !current_directory.ancestors().any(|directory| directory.join("Cargo.toml").is_file()) {
        print_diagnostic("There is no package here and no --site, so only the relay is running.");
        return None;
    }
    let result = Package::from_current_dir().and_then(|package| {
        let output_directory = package.target_dir.join("web");
        web::check_target(&package)?;
        web::build_site(&package, &output_directory)?;
        Ok(output_directory)
    });
    match &result {
        Ok(_) => print_diagnostic("The site is ready."),
        Err(problem) => print_diagnostic(format_args!("warning: only the relay is running, because {problem}")),
    }
    result.ok()
}
