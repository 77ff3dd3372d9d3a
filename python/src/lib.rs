//! The native part of the Python package. `retrograde/_native.pyi` declares it, and the Python
//! files beside that make it pleasant to use.

mod command;
mod data_set;
mod errors;
mod game;
mod rules;
mod search;
mod server;
mod stream;
mod sweep;
mod table;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<data_set::DataSet>()?;
    module.add_class::<data_set::Encoding>()?;
    module.add_class::<server::Server>()?;
    module.add_class::<stream::Stream>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::Position>()?;
    module.add_class::<rules::Encoder>()?;
    module.add_class::<table::Table>()?;
    module.add_function(wrap_pyfunction!(game::definitions, module)?)?;
    module.add_function(wrap_pyfunction!(command::run_command, module)?)?;
    module.add_function(wrap_pyfunction!(search::prove, module)?)?;
    module.add_function(wrap_pyfunction!(search::search, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::sweep, module)?)?;
    module.add_function(wrap_pyfunction!(table::open_table, module)?)
}
