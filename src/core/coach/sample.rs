//! A running mean and its standard error, by Welford's method.

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: u32,
    mean: f64,
    squared_deviations: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / f64::from(self.count);
        self.squared_deviations += step * (value - self.mean);
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    pub fn standard_error(self) -> Option<f64> {
        let count = f64::from(self.count);
        (self.count > 1).then(|| (self.squared_deviations / (count - 1.0) / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_needs_two_values() {
        let mut sample = Sample::default();
        assert_eq!(sample.mean(), None);
        sample.add(1.0);
        assert_eq!((sample.mean(), sample.standard_error()), (Some(1.0), None));
        sample.add(7.0);
        assert_eq!((sample.mean(), sample.standard_error()), (Some(4.0), Some(3.0)));
    }
}
