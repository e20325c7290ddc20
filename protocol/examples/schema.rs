//! Prints the JSON Schema of the wire, which a server gives at `/api/v1/schema`.

fn main() {
    println!("{:#}", cupmachine_protocol::schema());
}
