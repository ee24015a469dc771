//! Hands a job's warnings on.

use crate::message::Warning;

pub struct WarningSink<'a> {
    listener: Box<dyn FnMut(&Warning) + Send + 'a>,
    /// What has been said of whole files. The reply to every case repeats that.
    said: Vec<Warning>,
}

impl<'a> WarningSink<'a> {
    pub fn new(listener: impl FnMut(&Warning) + Send + 'a) -> Self {
        Self {
            listener: Box::new(listener),
            said: Vec::new(),
        }
    }

    pub fn say(&mut self, warning: &Warning) {
        if warning.case().is_none() {
            if self.said.contains(warning) {
                return;
            }
            self.said.push(warning.clone());
        }
        (self.listener)(warning);
    }

    pub fn say_all(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            self.say(warning);
        }
    }
}
