//! The playground's solver, with the built-in kinds.

gridwright_web::playground!(gridwright::definition::Registry::standard());
