//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};

/// This is only there to turn a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(180);

/// Chromium reads commands from descriptor 3 and answers on 4. It quits when the tests end and 3
/// closes, and then its profile is removed.
const LAUNCH: &str = r#"
profile=$(mktemp -d)
"$0" --user-data-dir="$profile" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1
rm -rf "$profile"
"#;
const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// Starting a browser costs more than any test, so they take turns at one.
static BROWSER: LazyLock<Mutex<Browser>> = LazyLock::new(|| Mutex::new(Browser::start()));

struct Browser {
    _process: Child,
    commands: ChildStdin,
    messages: Receiver<Value>,
    events: Vec<Value>,
    calls: u64,
}

impl Browser {
    fn start() -> Self {
        let program = env::var("CHROMIUM").unwrap_or_else(|_| "chromium".to_owned());
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, &program])
            .args(FLAGS)
            // Its own sandbox refuses to start as root.
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (commands, answers) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            for message in BufReader::new(answers).split(0) {
                sender.send(serde_json::from_slice(&message.unwrap()).unwrap()).unwrap();
            }
        });
        Self { _process: process, commands, messages, events: Vec::new(), calls: 0 }
    }

    fn receive(&self) -> Value {
        self.messages.recv_timeout(TIMEOUT).expect("an answer from chromium, or from $CHROMIUM")
    }

    fn call(&mut self, mut message: Value) -> Value {
        self.calls += 1;
        message["id"] = self.calls.into();
        write!(self.commands, "{message}\0").expect("a running chromium");
        loop {
            let mut answer = self.receive();
            if answer["id"] == self.calls {
                assert!(answer["error"].is_null(), "{message} gave {answer}");
                return answer["result"].take();
            }
            self.events.push(answer);
        }
    }
}

pub struct Tab {
    browser: MutexGuard<'static, Browser>,
    target: Value,
    session: Value,
}

impl Tab {
    pub fn open(file: &Path) -> Self {
        Self::visit(&format!("file://{}", file.display()))
    }

    pub fn visit(url: &str) -> Self {
        let mut browser = BROWSER.lock().unwrap_or_else(PoisonError::into_inner);
        let blank = json!({"method": "Target.createTarget", "params": {"url": "about:blank"}});
        let target = browser.call(blank)["targetId"].take();
        let params = json!({"targetId": target, "flatten": true});
        let session =
            browser.call(json!({"method": "Target.attachToTarget", "params": params}))["sessionId"]
                .take();
        let mut tab = Self { browser, target, session };
        for domain in ["Page", "Network", "Runtime", "Log"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        tab.resize(1200);
        tab.loading(|tab| drop(tab.call("Page.navigate", json!({"url": url}))));
        tab
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.browser.call(json!({"sessionId": self.session, "method": method, "params": params}))
    }

    /// Does something that opens another page, and waits for that page.
    pub fn loading(&mut self, action: impl FnOnce(&mut Self)) {
        self.browser.events.clear();
        action(self);
        while self.events("Page.loadEventFired").is_empty() {
            let event = self.browser.receive();
            self.browser.events.push(event);
        }
        self.settle();
    }

    fn events(&self, method: &str) -> Vec<&Value> {
        let is_wanted =
            |event: &&Value| event["method"] == method && event["sessionId"] == self.session;
        self.browser.events.iter().filter(is_wanted).map(|event| &event["params"]).collect()
    }

    fn settle(&mut self) {
        self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    pub fn resize(&mut self, width: u32) {
        let metrics =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn prefer(&mut self, scheme: &str) {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
        self.settle();
    }

    #[track_caller]
    pub fn value(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{expression} gave {answer}");
        answer["result"]["value"].take()
    }

    /// The text of each element that matches and can be seen.
    #[track_caller]
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = format!("{all}.filter(e => e.checkVisibility()).map(e => e.innerText.trim())");
        serde_json::from_value(self.value(&texts)).unwrap()
    }

    #[track_caller]
    pub fn focus(&mut self, selector: &str) {
        let element = format!("document.querySelector({})", json!(selector));
        let took = self.value(&format!("{element}.focus(), document.activeElement === {element}"));
        assert_eq!(took, true, "the keyboard cannot reach {selector}");
    }

    pub fn press(&mut self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
    }

    /// Presses each named key and types any other text, without a pause, and then waits for the page.
    pub fn keys(&mut self, keys: &[&str]) {
        const CODES: [(&str, u8); 7] = [
            ("Tab", 9),
            ("Enter", 13),
            ("Escape", 27),
            ("End", 35),
            ("ArrowUp", 38),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
        ];
        for key in keys {
            let presses = match CODES.iter().find(|(name, _)| name == key) {
                Some((_, code)) => vec![
                    json!({"key": key, "windowsVirtualKeyCode": code, "text": if *code == 13 { "\r" } else { "" }}),
                ],
                None => key.chars().map(|it| json!({"key": it, "text": it})).collect(),
            };
            for mut press in presses {
                press["type"] = "keyDown".into();
                self.call("Input.dispatchKeyEvent", press);
            }
        }
        self.value("new Promise(function wait(done) { document.body.ariaBusy === 'false' ? done() : setTimeout(wait, 5, done) })");
        self.settle();
    }

    /// Works a control with the keyboard.
    #[track_caller]
    pub fn activate(&mut self, selector: &str) {
        self.focus(selector);
        self.press("Enter");
    }

    #[track_caller]
    pub fn type_into(&mut self, selector: &str, text: &str) {
        self.focus(selector);
        self.value("document.activeElement.select()");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Since the page began to load, it has asked for nothing else and raised no error.
    #[track_caller]
    pub fn assert_no_requests_or_errors(&mut self) {
        self.assert_no_errors_and_only_requests_to("file://");
        assert_eq!(self.events("Network.requestWillBeSent").len(), 1);
    }

    #[track_caller]
    pub fn assert_no_errors_and_only_requests_to(&mut self, address: &str) {
        self.settle();
        for request in self.events("Network.requestWillBeSent") {
            assert!(
                request["request"]["url"].as_str().unwrap().starts_with(address),
                "{request:#}"
            );
        }
        let mut errors = self.events("Log.entryAdded");
        errors.retain(|logged| logged["entry"]["level"] == "error");
        errors.extend(self.events("Runtime.exceptionThrown"));
        assert!(errors.is_empty(), "{errors:#?}");
    }

    #[track_caller]
    pub fn assert_fits_a_phone(&mut self) {
        self.resize(360);
        self.settle();
        let width = self.value("document.documentElement.scrollWidth");
        assert!(width.as_u64().unwrap() <= 360, "the page is {width} wide");
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        if !thread::panicking() {
            let params = json!({"targetId": self.target});
            self.browser.call(json!({"method": "Target.closeTarget", "params": params}));
        }
    }
}
