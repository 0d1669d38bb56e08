//! The whole compiler on damaged domains, none of which may make it panic or lose an error.

use crate::diagnostics::Diagnostics;
use crate::syntax::Input;

/// Every form that is written out, with a space around each token.
const DOMAIN: &str = "
    enum Item { Log , Plank }
    table Recipe { work : 1 ..= 9 = 2 , takes : [ i32 ; Item ] , next : Recipe , marks : [ bool ; 1 .. 3 ] } = {
        Saw { takes : { Log : 1 } , next : Join } , Join { work : 3 , takes : [ 0 , 1 ] , next : Saw , marks : { 2 : true } }
    }
    const WEIGHT : [ i32 ; Item ] = { Log : 3 , _ : Saw . work } ;
    const N = sum ( i : Item , WEIGHT [ i ] ) ;
    facts { stock : [ 0 ..= 3 ; Item ] = 1 , free : [ bool ; - 1 .. 2 ] = { - 1 : true , _ : false } , at : 0 .. 2 , job : Recipe }
    targets { cover [ 0 .. 2 ] }
    let has ( i : Item , n : 0 ..= 3 ) = stock [ i ] >= n ;
    let pause = 1s ;
    action craft ( r : Recipe , c : 0 .. 2 ) {
        at : cover [ c ] , cost : r . work + count ( j : 0 .. 2 , free [ j ] ) , duration : r . next . work * 5ms + pause ,
        requires : all ( i : Item , has ( i , r . takes [ i ] ) ) && free [ at - 1 ] ,
        effects : { for i : Item { stock [ i ] += 1 - r . takes [ i ] } ; free [ at ] = job . marks [ 2 ] }
    }
    goal full { wants : any ( i : Item , has ( i , 2 ) ) , priority : N }
    capability one { craft } capability two { one }
    check c { goal : full , capability : two , given : { for i : Item { stock [ i ] = 2 } } }
    options { table_bytes : 0 }";

/// Whether lowering found no errors. A stub without an error would pass for a sound domain.
fn compiles(items: &str) -> bool {
    let Ok(tokens) = format!("domain d {{ {items} }}").parse::<proc_macro2::TokenStream>() else { return false };
    let input = Input::new(tokens);
    let mut diagnostics = Diagnostics::new(&input);
    let model = crate::analyze(&mut diagnostics).unwrap();
    let is_sound = diagnostics.error_count() == 0;
    let has_stubs = model.review.foundations_broken || model.items().any(|item| item.broken);
    assert!(!(is_sound && has_stubs), "no error in: {items}");
    crate::compiled::pack(&model, &crate::tables::Tables::none(&model));
    is_sound
}

#[test]
fn no_slip_of_one_token_panics_or_goes_unreported() {
    assert!(compiles(DOMAIN));
    let tokens: Vec<_> = DOMAIN.split_whitespace().collect();
    let substitutes = [
        "", "0", "7", "-1", "_", "r", "i", "at", "Item", "Recipe", "Saw", "has", "N", "true", "2s", "stock", "bool",
        ".",
    ];
    for position in 0..tokens.len() {
        for substitute in substitutes.into_iter().skip(position % 3).step_by(3) {
            let mut damaged = tokens.clone();
            damaged[position] = substitute;
            let text = damaged.join(" ");
            assert!(std::panic::catch_unwind(|| compiles(&text)).is_ok(), "token {position} as `{substitute}`");
        }
    }
}
