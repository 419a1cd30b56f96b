//! Each client against a stand-in on loopback. Keys are made as the tests run.

#![cfg(test)]

mod bills;
mod payments;
mod sign_in;
mod stripe;
mod support;
mod vault;
mod wechat_pay;
