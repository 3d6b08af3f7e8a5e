//! From the text of a model file to a [`Model`].

use linsep_learner::Hyperplane;

use super::definition::Model;
use super::file::{ModelFile, ModelKind};
use super::item::Item;
use super::planar::PlanarBody;
use super::rules::Rules;
use super::svm::SvmBody;
use crate::{Context, Domain, Message, Result, Tree};

pub fn open(text: &str) -> Result<Model> {
    let file = ModelFile::parse(text)?;
    let calibration = file.calibration.clone();
    let model = match file.model {
        ModelKind::Rules => rules(file),
        ModelKind::Svm => match file.domain()? {
            Domain::Words => svm::<[u32]>(file),
            Domain::Trees => svm::<Tree>(file),
        },
        ModelKind::Planar => match file.domain()? {
            Domain::Words => planar::<[u32]>(file),
            Domain::Trees => planar::<Tree>(file),
        },
    }?;
    (calibration.iter()).try_for_each(|calibration| calibration.check(model.classes().len()))?;
    Ok(model.with_calibration(calibration))
}

fn rules(file: ModelFile) -> Result<Model> {
    let classes = file.classes.clone();
    let rules = Rules::from_file(file)?;
    Ok(Model::new(rules.letters(), classes, rules))
}

fn svm<I: Item + ?Sized>(file: ModelFile) -> Result<Model> {
    let (letters, classes) = (file.letters()?, file.classes.clone());
    let body = SvmBody::<I>::from_file(file, &letters)?;
    Ok(Model::new(letters, classes, body))
}

fn planar<I: Item + ?Sized>(file: ModelFile) -> Result<Model> {
    let letters = file.letters()?;
    let body = PlanarBody::<I>::from_file(file, &letters)?;
    Ok(Model::new(letters, None, body))
}

/// The hyperplane of a model file, if it has one. If the classes have names, a note says which of
/// them it accepts.
pub fn hyperplane_of(text: &str, context: &Context) -> Result<(Hyperplane, Option<Message>)> {
    let model = open(text)?;
    let plane = model.hyperplane(context)?;
    let note = |names: &[String]| format!("its language is the class {}", names[1]).into();
    Ok((plane, model.class_names().map(note)))
}
