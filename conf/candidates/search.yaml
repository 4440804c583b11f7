_target_: mwpsolver.candidates.search.Search
limit: 100
asymmetric: false # add every reordering of - and /, as in the paper's ILP + Asym
chain_products: ${oc.select:model.suggests.chain_products,false} # allow a * or / directly in another
functions: false # also propose ceil, floor, mod, gcd, lcm and sqrt
facts: null # a file of further constants, with rows such as "14: fortnight & day"
