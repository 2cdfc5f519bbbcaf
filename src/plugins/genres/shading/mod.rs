//! Puzzles in which cells are shaded.

mod aqre;
mod aquapelago;
mod ayeheya;
mod cave;
mod choco_banana;
mod chocona;
mod creek;
mod guide_arrow;
mod heyawake;
mod hitori;
mod kurochute;
mod kurodoko;
mod kurotto;
mod lits;
mod no_three;
mod norinori;
mod nuri_maze;
mod nurikabe;
mod nurimisaki;
mod shimaguni;
mod stostone;
mod tapa;
mod tasquare;
mod uso_one;
mod yajisan_kazusan;
mod yin_yang;

use gridwright::definition::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_genre::<aqre::Aqre>()
        .with_genre::<aquapelago::Aquapelago>()
        .with_genre::<ayeheya::Ayeheya>()
        .with_genre::<cave::Cave>()
        .with_genre::<choco_banana::ChocoBanana>()
        .with_genre::<chocona::Chocona>()
        .with_genre::<creek::Creek>()
        .with_genre::<guide_arrow::GuideArrow>()
        .with_genre::<heyawake::Heyawake>()
        .with_genre::<hitori::Hitori>()
        .with_genre::<kurochute::Kurochute>()
        .with_genre::<kurodoko::Kurodoko>()
        .with_genre::<kurotto::Kurotto>()
        .with_genre::<lits::Lits>()
        .with_genre::<no_three::NoThree>()
        .with_genre::<norinori::Norinori>()
        .with_genre::<nuri_maze::NuriMaze>()
        .with_genre::<nurikabe::Nurikabe>()
        .with_genre::<nurimisaki::Nurimisaki>()
        .with_genre::<shimaguni::Shimaguni>()
        .with_genre::<stostone::Stostone>()
        .with_genre::<tapa::Tapa>()
        .with_genre::<tasquare::Tasquare>()
        .with_genre::<uso_one::UsoOne>()
        .with_genre::<yajisan_kazusan::YajisanKazusan>()
        .with_genre::<yin_yang::YinYang>()
}
