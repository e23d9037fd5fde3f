//! A model chosen at run time: its learner, its file and its summaries.
