//! Dialogues on a terminal, interactive judges, folders of pairs and groups that score as one.

mod groups;
mod interactive;
mod pairs;
mod typed;

fn c_main(body: &str) -> String {
    let headers = ["errno", "stdio", "stdlib", "string", "sys/ioctl", "unistd"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{includes}int main(void) {{\n{body}\nreturn 0;\n}}\n")
}
