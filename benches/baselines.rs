//! What a good programmer would write in ten minutes: the yardsticks for every speed ratio.
//!
//! `ratios.rs` builds this with `rustc -O` and this processor's instruction sets. Each runs on one
//! thread and prints its answer, so that the benchmark can check it.

use std::io::{self, BufWriter, Write};

/// Visits every state of the deck `1-RANKSxCOPIES` with its outcome, one byte per multiset.
fn cards(ranks: usize, copies: usize, total: usize, mut visit: impl FnMut(usize, &[usize], bool)) {
    let strides: Vec<usize> = (0..ranks as u32).map(|i| (copies + 1).pow(i)).collect();
    let mut loses = vec![false; (copies + 1).pow(ranks as u32)];
    let mut left = vec![0; ranks];
    let mut spent = copies * ranks * (ranks + 1) / 2;
    for state in (0..loses.len()).rev() {
        if spent <= total {
            let wins = left.iter().zip(&strides).any(|(&n, &s)| n > 0 && loses[state + s]);
            loses[state] = !wins;
            visit(total - spent, &left, wins);
        }
        for (i, n) in left.iter_mut().enumerate() {
            if *n < copies {
                *n += 1;
                spent -= i + 1;
                break;
            }
            *n = 0;
            spent += copies * (i + 1);
        }
    }
}

fn count(ranks: usize, copies: usize, total: usize) {
    let (mut states, mut losses) = (0u64, 0u64);
    cards(ranks, copies, total, |_, _, wins| {
        states += 1;
        losses += u64::from(!wins);
    });
    println!("{states} {losses}");
}

fn csv(ranks: usize, copies: usize, total: usize) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    cards(ranks, copies, total, |sum, left, wins| {
        write!(out, "{total},{sum}").expect("stdout is open");
        for n in left {
            write!(out, ",{n}").expect("stdout is open");
        }
        writeln!(out, ",{}", if wins { "win" } else { "loss" }).expect("stdout is open");
    });
    out.flush().expect("stdout is open");
}

/// Sieves Wythoff pairs with one bit per pile and tests each against floor(k·φ) exactly.
fn sieve(pairs: usize) {
    let mut upper = vec![0u64; pairs / 32 + 2];
    let (mut a, mut wrong) = (0, 0u64);
    for k in 1..=pairs {
        a += 1;
        while upper[a / 64] >> (a % 64) & 1 == 1 {
            a += 1;
        }
        if let Some(word) = upper.get_mut((a + k) / 64) {
            *word |= 1 << ((a + k) % 64);
        }
        // x² - kx - k² changes sign at x = k·φ.
        let (x, k) = (a as i64 as i128, k as i64 as i128);
        let below = x * (x - k) - k * k;
        wrong += u64::from(below >= 0 || below + 2 * x + 1 - k <= 0);
    }
    println!("{a} {wrong}");
}

/// Sums Wythoff's Grundy values over the square, with a bit set of seen values per line.
fn grundy(bound: usize) {
    let (size, words) = (bound + 1, bound / 32 + 3);
    // Piles first, then diagonals. `open` is each line's first word with a value missing.
    let mut seen = vec![0u64; 2 * size * words];
    let mut open = vec![0; 2 * size];
    let mut sum = 0;
    for n in 0..size {
        for m in n..size {
            let lines = [n, m, size + m - n];
            let missing = |w| !lines.iter().fold(0, |all, line| all | seen[line * words + w]);
            let mut w = open[n].max(open[m]).max(open[size + m - n]);
            while missing(w) == 0 {
                w += 1;
            }
            let bit = missing(w).trailing_zeros() as usize;
            for line in lines {
                seen[line * words + w] |= 1 << bit;
                while seen[line * words + open[line]] == u64::MAX {
                    open[line] += 1;
                }
            }
            sum += (w * 64 + bit) * if n == m { 1 } else { 2 };
        }
    }
    println!("{sum}");
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let numbers: Vec<usize> = args.iter().skip(1).filter_map(|a| a.parse().ok()).collect();
    match (args.first().map(String::as_str), &numbers[..]) {
        (Some("count"), &[ranks, copies, total]) => count(ranks, copies, total),
        (Some("csv"), &[ranks, copies, total]) => csv(ranks, copies, total),
        (Some("sieve"), &[pairs]) => sieve(pairs),
        (Some("grundy"), &[bound]) => grundy(bound),
        _ => {
            eprintln!("usage: count|csv RANKS COPIES TOTAL | sieve PAIRS | grundy BOUND");
            std::process::exit(2);
        }
    }
}
