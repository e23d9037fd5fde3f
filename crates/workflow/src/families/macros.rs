//! The list of families, and each family's list of models.

/// Makes `Family` from the list, with the way from each variant to its module's `DESCRIPTION`.
macro_rules! families {
    ($($(#[$doc:meta])* $Variant:ident = $number:literal in $module:ident,)*) => {
        /// A kind of model. They are ordered from the simplest up.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Family {
            $($(#[$doc])* $Variant = $number,)*
        }

        impl Family {
            /// Every family, from the simplest up.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$Variant,)*];

            /// All that is known about it.
            #[doc(hidden)]
            pub fn description(self) -> &'static Description {
                match self {
                    $(Self::$Variant => &$module::DESCRIPTION,)*
                }
            }
        }
    };
}

/// Gives each model its tag in the model file, makes it savable, and lists it in `MODELS`.
///
/// A `regressor` needs a method `schema`, and a `classifier` one named `classes` too.
macro_rules! models {
    (@classes regressor $model:ident) => { None };
    (@classes classifier $model:ident) => { Some($model.classes()) };
    ($($role:ident $Model:ty = $tag:literal,)*) => {
        pub(super) const MODELS: &[crate::modelling::any::ModelKind] =
            &[$(crate::modelling::any::ModelKind::of::<$Model>(),)*];

        $(impl crate::modelling::any::Tagged for $Model {
            const TAG: &'static str = $tag;

            fn schema(&self) -> &aula_base::Schema {
                self.schema()
            }

            fn classes(&self) -> Option<&[String]> {
                models!(@classes $role self)
            }
        }

        impl crate::Savable for $Model {
            fn to_any(&self) -> crate::AnyModel<Self::Target> {
                crate::AnyModel::of(self.clone())
            }
        })*
    };
}

/// Defines `Inspect::contributions` for a model whose own method of that name gives its SHAP values.
macro_rules! tree_shap {
    (@of regressor $model:ident $rows:ident) => {
        $model.contributions($rows.features)
    };
    (@of classifier $model:ident $rows:ident) => {
        $model.contributions($rows.features, &$model.classes()[$rows.class?])
    };
    ($role:ident) => {
        fn contributions(
            &self,
            rows: &crate::modelling::any::Explained,
        ) -> Option<aula_base::Result<crate::modelling::any::Contributions>> {
            let shap = tree_shap!(@of $role self rows);
            crate::modelling::any::Contributions::of_trees(shap, rows)
        }
    };
}
