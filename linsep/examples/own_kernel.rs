//! A kernel of one's own under the SVM: it sees the first and the last letter of a word together.

use linsep::kernels::{Features, Kernel, Pattern};
use linsep::{Context, Meter, Result, svm};

struct Ends;

impl Kernel for Ends {
    type Item = [u32];

    fn features(&self, word: &[u32], _: &mut Meter) -> Result<Features> {
        let ends = word.first().into_iter().chain(word.last()).copied();
        Ok([(Pattern::Word(ends.collect()).into(), 1.into())].into())
    }
}

fn main() -> Result<()> {
    let context = &Context::default();
    let ids = |word: &str| word.chars().map(u32::from).collect::<Vec<_>>();

    // Class 1 has the words that end as they start.
    let words = ["aba", "bab", "aa", "bb", "ab", "ba", "aab", "bba"].map(ids);
    let classes = [1, 1, 1, 1, 0, 0, 0, 0];
    let machine = svm::train(&Ends, &words, &classes, &svm::Options::default(), context)?.svm;

    let tests = ["abbbba", "baaaaa"];
    let found = machine.classes(&Ends, &tests.map(ids), context)?;
    for (word, class) in tests.iter().zip(found) {
        println!("{word}: class {class}");
    }
    Ok(())
}
