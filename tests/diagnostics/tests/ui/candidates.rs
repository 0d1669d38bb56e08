goap_core::goap! {
    domain camp {
        targets {
            #[candidates] tree,
            #[candidates(0)] well,
            #[candidates(17)] rock,
            #[candidates(many)] bush,
            #[candidates(2)] #[candidates(3)] pond,
            #[candidate(2)] cave,
        }
        facts { #[candidates(2)] wood: bool }
    }
}

goap_core::goap! {
    domain town {
        targets { #[candidates(16)] house[0..16] }
    }
}

fn main() {}
