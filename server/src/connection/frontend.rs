//! What all sockets and HTTP requests of one server share.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::machines::UPLOAD_SPACE_BYTES;
use crate::common::throttle::Throttles;
use crate::queries::front_pages::FrontPages;
use crate::queries::join_codes::JoinCodes;
use crate::queries::reviews::Reviews;
use crate::runner::Services;

#[derive(Debug)]
pub struct Frontend {
    pub services: Arc<Services>,
    pub front_pages: FrontPages,
    pub reviews: Reviews,
    pub join_codes: JoinCodes,
    pub throttles: Throttles,
    /// A permit for each byte of a machine file on its way in.
    pub upload_space: Arc<Semaphore>,
}

impl Frontend {
    pub fn new(services: Arc<Services>) -> Frontend {
        Frontend {
            services,
            front_pages: FrontPages::default(),
            reviews: Reviews::default(),
            join_codes: JoinCodes::default(),
            throttles: Throttles::default(),
            upload_space: Arc::new(Semaphore::new(UPLOAD_SPACE_BYTES)),
        }
    }
}
