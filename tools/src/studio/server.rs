//! The HTTP server of the inspector and review pages. It binds to loopback, and every path starts with a random token.

use std::io::IsTerminal;
use std::path::PathBuf;

use oxcade_core::Problem;
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_relay::http::{HeaderValue, Method, Request, Response, header};
use oxcade_relay::{BindScope, Server, build_response};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::inspector_session::InspectorSession;
use super::page_files::get_page_file;
use super::project::Project;
use super::report::FailureReport;

/// Arguments that `inspect` and `review` share.
#[derive(Debug, clap::Args)]
pub(super) struct PageArgs {
    /// Use this prebuilt cart executable, such as an example, instead of building the current package
    #[arg(long, value_name = "PATH")]
    pub(super) program: Option<PathBuf>,
    /// The loopback port to listen on [default: any free port]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the page's URL without opening a browser
    #[arg(long)]
    no_open: bool,
}

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
const PLAIN_TEXT_TYPE: &str = "text/plain; charset=utf-8";

/// The server's state. A request's query string is an index into both `sessions` and the report's failures.
pub(super) struct StudioServer {
    pub(super) project: Project,
    pub(super) sessions: Vec<Option<InspectorSession>>,
    pub(super) report: Option<FailureReport>,
}

impl StudioServer {
    pub(super) fn serve(mut self, args: &PageArgs, start_page: &str) -> Result<(), Problem> {
        let server = Server::bind(args.port, BindScope::Loopback)?;
        let random_u64 =
            || getrandom::u64().map_err(|error| Problem::new(format!("cannot generate an access token: {error}")));
        let base_url = server.get_public_url();
        let access_token = format!("{:016x}{:016x}", random_u64()?, random_u64()?);
        let url = format!("{base_url}{access_token}/{start_page}");
        print_result(&url)?;
        print_diagnostic("Serving until Ctrl+C.");
        if !args.no_open && std::io::stdout().is_terminal() && open::that_detached(&url).is_err() {
            print_diagnostic("Open that URL in a browser.");
        }
        let prefix = format!("/{access_token}/");
        server.serve(|request| {
            let mut response = match request.uri().path().strip_prefix(&prefix).filter(|_| is_same_origin(&request)) {
                Some(name) => self.handle_request(name, &request),
                None => build_response(403, PLAIN_TEXT_TYPE, "Open the complete URL that oxcade-tools printed.\n"),
            };
            response
                .headers_mut()
                .insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
            response.headers_mut().insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
            response
        })
    }

    fn handle_request(&mut self, name: &str, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
        let index = request.uri().query().and_then(|query| query.parse().ok());
        let result = match (request.method(), index) {
            (&Method::GET, _) => Ok(self.get_file(name).map(|bytes| (get_media_type(name), bytes))),
            (&Method::POST, Some(index)) => self
                .handle_action(name, index, request.body())
                .map(|json| Some(("application/json", json?.into_bytes()))),
            _ => Ok(None),
        };
        match result {
            Ok(Some((media_type, body))) => build_response(200, media_type, body),
            Ok(None) => build_response(404, PLAIN_TEXT_TYPE, "Not found\n"),
            Err(problem) => build_response(422, PLAIN_TEXT_TYPE, problem.to_string()),
        }
    }

    fn get_file(&self, name: &str) -> Option<Vec<u8>> {
        match name {
            "report.js" => Some(self.report.as_ref()?.to_javascript(&self.project, true).into()),
            _ => get_page_file(name).map(Into::into).or_else(|| self.report.as_ref()?.get_image(name)),
        }
    }

    fn handle_action(&mut self, action: &str, index: usize, body: &[u8]) -> Result<Option<String>, Problem> {
        let project = &self.project;
        let session = self.sessions.get_mut(index).and_then(Option::as_mut);
        let failure = self.report.as_ref().and_then(|report| report.failures.get(index));
        Ok(Some(match (action, session, failure) {
            ("about", Some(session), _) => session.get_summary(project).to_string(),
            ("ask", Some(session), _) => {
                format!("[{}]", session.send_queries(project, &parse_body::<Vec<String>>(body)?)?.join(","))
            }
            ("golden", Some(session), _) => {
                json!(project.format_relative_path(&session.save_golden(project, parse_body(body)?)?)).to_string()
            }
            ("edit", Some(session), _) => session.apply_edit(project, parse_body(body)?).map(|()| "null".into())?,
            ("revert", Some(session), _) => session.discard_edits().map(|()| "null".into())?,
            ("window", Some(session), _) => session.open_window(project, parse_body(body)?).map(|()| "null".into())?,
            ("source", ..) => json!(project.read_source_lines(&parse_body::<String>(body)?)).to_string(),
            ("accept", _, Some(failure)) => failure.accept().map(|()| "null".into())?,
            ("accept-rules", _, Some(failure)) => failure.accept_rules().map(|()| "null".into())?,
            ("reject", _, Some(failure)) => failure.reject().map(|()| "null".into())?,
            _ => return Ok(None),
        }))
    }
}

/// Returns the media type of a page file or a report image, from the extension of `name`.
fn get_media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

fn parse_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|error| Problem::new(format!("invalid request body: {error}")))
}

/// Checks the `Host` and `Origin` headers, which rejects cross-site requests and DNS rebinding.
fn is_same_origin(request: &Request<Vec<u8>>) -> bool {
    let get_header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = get_header(header::HOST).unwrap_or_default();
    // The port is not checked, because it differs from the server's port through an SSH tunnel.
    let is_local = ["127.0.0.1", "localhost"].contains(&host.split(':').next().unwrap_or_default());
    is_local && get_header(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}
