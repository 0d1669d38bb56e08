goap_core::goap! {
    domain camp {
        enum Door { Open, Shut }
        enum Shop { Open, Closed }
        const AT_DAWN = Open;
    }
}

fn main() {}
